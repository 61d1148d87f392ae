#include "sim/scenario/landmarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/input/text.hpp"
#include "sim/scenario/choices.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Node;

EnumSet<StepEnding> endings_of_kind(StepKind kind) {
  using enum StepEnding;
  if (kind == StepKind::fight) return {won, fled, defeated, stalemate, failed, escaped, skipped};
  return kind == StepKind::hazard ? EnumSet<StepEnding>{sprung, avoided, skipped}
                                  : EnumSet<StepEnding>{done, skipped};
}

}  // namespace

std::vector<std::string> choices_in(const Node& node) {
  constexpr std::string_view kOr = " or ";
  std::vector<std::string> choices;
  for (const Node& part : input::Choices::parts(node)) {
    std::string_view text = part.text();
    if (text.starts_with(kOr.substr(1))) text.remove_prefix(kOr.size() - 1);
    for (std::size_t at = text.find(kOr); at != std::string_view::npos; at = text.find(kOr)) {
      choices.emplace_back(input::trim(text.substr(0, at)));
      text.remove_prefix(at + kOr.size());
    }
    choices.emplace_back(input::trim(text));
  }
  if (choices.empty()) throw BadInput("is empty");
  return choices;
}

void Landmarks::add(Step& step) {
  if (step.name.empty()) return;
  step.landmark = count_++;
  known_[input::canonical(step.name)] = {*step.landmark, step.name, step.kind, step.scene.foes};
}

const Landmarks::Landmark& Landmarks::named(std::string_view name) const {
  if (const auto found = known_.find(input::canonical(name)); found != known_.end()) return found->second;
  // The search for what was meant is long, and only so many problems are listed.
  if (++misses_ > input::Problems::kMaxListed)
    throw BadInput("no earlier step is named " + input::in_quotes(name));
  std::vector<std::string> names;
  for (const Node& stage : stages_.items()) {
    for (const Node& step : stage["steps"].items())
      if (step["name"].is_text()) names.push_back(step["name"].text());
  }
  if (std::ranges::any_of(names, [&](const std::string& each) { return input::same_name(each, name); }))
    throw BadInput(fmt::format("{} does not come before this step, so how it ends is not known yet",
                               input::in_quotes(name)));
  throw BadInput(input::unknown("step", name, names));
}

Endings Landmarks::endings_of(const Landmark& step, std::string_view text) const {
  constexpr std::string_view kEscaped = "-escaped";
  const std::string typed = input::canonical(text);
  const Profile* const fugitive =
      typed.ends_with(kEscaped) ? kind_named_(typed.substr(0, typed.size() - kEscaped.size())) : nullptr;
  std::vector<std::string> words;
  for (const StepEnding ending : values_of<StepEnding>) {
    if (!endings_of_kind(step.kind).has(ending)) continue;
    if (words.emplace_back(name_of(ending)) == typed) return ended(ending);
  }
  for (std::size_t kind = 0; kind < std::min(step.foes.size(), kMaxKindsTracked); ++kind) {
    if (step.foes[kind] == fugitive) return escape_of(kind);
    words.push_back(input::fold(step.foes[kind]->name) + " escaped");
  }
  throw BadInput(fmt::format("{} cannot end as {}, only as {}", input::in_quotes(step.name),
                             input::in_quotes(text), fmt::join(words, ", ")));
}

void Landmarks::add_provisos(const Node& table, bool wanted, Provisos& provisos) const {
  if (table.members().empty()) table.refuse(R"(endings by step, such as { "The gate" = "won" })");
  for (const auto& [name, endings] : table.members()) {
    const Landmark& step = named(name);
    const std::vector<std::string> choices = choices_in(endings);
    Proviso proviso{
        .landmark = step.number,
        .wanted = wanted,
        .same_stage = step.number >= first_of_stage_,
        .text = fmt::format("{} {}: {}", wanted ? "if" : "unless", step.name, fmt::join(choices, " or "))};
    for (const std::string& choice : choices) proviso.any_of |= endings_of(step, choice);
    provisos.push_back(std::move(proviso));
  }
}

Proviso Landmarks::need(const Node& name) const {
  const Landmark& step = named(to_string(name));
  return {.landmark = step.number, .any_of = kGotPast, .text = step.name};
}

void describe_provisos(input::Fields& fields, Provisos& provisos, const Landmarks* landmarks) {
  const auto form = [&](bool wanted) {
    const auto parse = [&, wanted](const Node& table) {
      Provisos all = provisos;
      landmarks->add_provisos(table, wanted, all);
      return all;
    };
    return input::Parsed{parse, any_of_types({"object"})};
  };
  fields.optional("if", provisos,
                  R"(Only if each earlier step ended so: { "The gate" = "fled or skipped" }.)", form(true));
  fields.optional("unless", provisos, "Not if any of these earlier steps ended so.", form(false));
}

}  // namespace respite::scenario
