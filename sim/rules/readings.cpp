#include "sim/rules/readings.hpp"

#include <algorithm>

#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/forms.hpp"

namespace respite::rules {
namespace {

using input::Node;

const Node& value_at(const Node& document, std::string_view path) {
  static const Node kNothing;
  const Node* const found = input::find_path(document, path);
  return found != nullptr ? *found : kNothing;
}

bool bears_on(const Node& reading, const Node& document) {
  const auto in_use = [&](const Node& path) { return !is_unused(value_at(document, path.text())); };
  return std::ranges::any_of(reading["when"].items(), in_use) &&
         std::ranges::all_of(reading["needs"].items(), in_use);
}

bool same_value(const Node& a, const Node& b) {
  if (a.is_list() && a.items().size() == 1) return same_value(a.items().front(), b);
  if (b.is_list() && b.items().size() == 1) return same_value(b, a);
  return a == b || (is_unused(a) && is_unused(b)) || input::same_name(to_string(a), to_string(b));
}

// A choice that a document leaves out has its default, which is the first answer.
bool is_given(const Node& answer, const Node& document, bool is_default) {
  return std::ranges::all_of(answer["set"].members(), [&](const input::Member& edit) {
    const Node& value = value_at(document, edit.key);
    return same_value(value, edit.value) || (is_default && value.is_nothing() && !edit.value.is_table());
  });
}

Reading as_read_by(const Node& declared, const Node& document) {
  const std::vector<Node>& answers = declared["answers"].items();
  Reading reading{.key = answers.front()["set"].members().front().key,
                  .question = declared["question"].text()};
  for (const Node& answer : answers) {
    if (reading.answer.empty() && is_given(answer, document, &answer == &answers.front())) {
      reading.answer = answer["label"].text();
      continue;
    }
    Answer& alternative = reading.alternatives.emplace_back(Answer{answer["label"].text(), {}});
    for (const auto& [path, value] : answer["set"].members()) alternative.edits.push_back({path, value});
  }
  if (reading.answer.empty()) reading.answer = to_string(value_at(document, reading.key));
  return reading;
}

}  // namespace

std::vector<Reading> readings_of(const Node& document) {
  static const Node kDeclared = input::find_builtin("readings/variant.toml")->parse();
  std::vector<Reading> readings;
  for (const Node& declared : kDeclared["reading"].items()) {
    if (bears_on(declared, document)) readings.push_back(as_read_by(declared, document));
  }
  return readings;
}

}  // namespace respite::rules
