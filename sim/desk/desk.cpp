#include "sim/desk/desk.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "reports/page/glance.hpp"
#include "sim/api/wording.hpp"
#include "sim/desk/questions.hpp"
#include "sim/input/formats.hpp"
#include "sim/speed/signature.hpp"

namespace respite::desk {
namespace {

Node signature(const Node& /*question*/, const api::Host& /*host*/) {
  harness::Workers workers(1);
  return speed::signature(speed::signature_workloads(), workers);
}

struct Question {
  std::string_view name;
  Node (*answer)(const Node& question, const api::Host& host);
};

constexpr auto kQuestions = std::to_array<Question>({{"catalogue", catalogue},
                                                     {"schema", schema},
                                                     {"view", view},
                                                     {"check", check},
                                                     {"nights", nights},
                                                     {"edit", edit},
                                                     {"apply", apply_found},
                                                     {"start", start},
                                                     {"open", open},
                                                     {"signature", signature}});

/// The words that would ask the command line for the same, so that even run.json is the same.
api::Arguments arguments_in(const Node& question) {
  api::Arguments arguments{question["command"].text(), {kScenarioFile}};
  for (const auto& [option, values] : question["options"].members())
    arguments.options[option] = texts_in(values);
  return arguments;
}

}  // namespace

Node to_node(const std::vector<input::Problem>& problems) {
  Node list = Node::list();
  for (const auto& [place, cause, suggestion] : problems) {
    list.push_back(Node::table({{"file", place.file()},
                                {"line", place.line()},
                                {"message", input::to_string(input::Problem{{}, cause, suggestion})}}));
  }
  return list;
}

Node to_node(const std::vector<std::string>& texts) { return Node::list({texts.begin(), texts.end()}); }

std::vector<std::string> texts_in(const Node& list) {
  std::vector<std::string> texts;
  for (const Node& item : list.items()) texts.push_back(item.text());
  return texts;
}

Desk::Desk(Listeners listeners)
    : served_([this](const std::string& path) {
        const auto found = files_.find(path);
        return found == files_.end() ? std::nullopt : std::optional(found->second);
      }),
      crew_{.on_piece = std::move(listeners.on_piece)},
      host_{.files = &served_, .crew = &crew_} {
  if (listeners.on_progress)
    host_.on_progress = [tell = std::move(listeners.on_progress)](const auto& headway) {
      tell(headway.done);
    };
}

void Desk::put_file(std::string name, std::string bytes) { files_[std::move(name)] = std::move(bytes); }

void Desk::put_piece(harness::Piece piece, std::string bytes) { arrived_[piece] = std::move(bytes); }

std::string Desk::answer(std::string_view question) {
  const input::ReadingFrom source(served_);
  Node reply;
  try {
    const Node asked = input::parse_json(question, {});
    const std::string& name = asked["ask"].text();
    const auto known = std::ranges::find(kQuestions, name, &Question::name);
    if (known == kQuestions.end() && name != "play") asked["ask"].refuse("a question");
    reply.set("answer", name == "play" ? play(asked) : known->answer(asked, host_));
  } catch (const input::BadInput& error) {
    reply.set("problems", to_node(error.problems()));
  } catch (const reports::BadResults& error) {
    reply.set("problems", to_node({input::Problem{{}, error.what()}}));
  }
  files_.clear();
  arrived_.clear();
  return input::to_json(reply);
}

Node Desk::play(const Node& question) {
  if (job_ == nullptr || question["job"] != job_name_) {
    job_.reset();
    crew_.pieces.clear();
    job_ = std::make_unique<api::Job>(api::request_from(arguments_in(question), host_), host_);
    job_name_ = question["job"];
  }
  crew_.pieces.merge(arrived_);
  crew_.size = static_cast<std::size_t>(std::max<std::int64_t>(question["crew"].integer(), 1));
  crew_.leads = question.has("leads");
  crew_.place.reset();
  if (question.has("place")) crew_.place = static_cast<std::size_t>(question["place"].integer());

  api::Played played;
  try {
    played = job_->play();
  } catch (const harness::AwaitingCrew&) {
    return Node::table({{"awaiting", true}});
  }
  Node answer = Node::table({{"awaiting", false}});
  if (played.results.tables.empty()) return answer;
  if (question.has("glance")) answer.set("glance", reports::glance_json(played.results));
  if (question.has("files")) {
    Node& files = answer.set("files", Node::table());
    for (auto& [name, text] : api::files_of(played.results)) files.set(name, std::move(text));
  }
  return answer;
}

}  // namespace respite::desk
