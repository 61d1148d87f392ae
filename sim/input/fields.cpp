#include "sim/input/fields.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/input/text.hpp"

namespace respite::input {
namespace {

// A replay repeats names on every line.
constexpr std::size_t kMaxNameBytes = 300;

std::string labelled(std::string_view key, std::string_view cause) {
  return key.empty() ? std::string(cause) : fmt::format("{}: {}", key, cause);
}

Node with_description(std::string_view help, Node schema) {
  if (help.empty()) return schema;
  schema.erase("description");
  schema.members().insert(schema.members().begin(), {"description", help});
  return schema;
}

Node& part_of(Node& schema, std::string_view key) {
  Node* const found = schema.find(key);
  return found != nullptr ? *found : schema.set(key, {});
}

}  // namespace

Fields::Fields(const Node& node, Problems& problems, const Variables& variables)
    : problems_(&problems), variables_(&variables) {
  open(node);
}

void Fields::open(const Node& node) {
  node_ = &node;
  untaken_ = node.members().size();
  taken_.assign(untaken_, false);
  for (const Member& member : node.members()) initials_ |= initials_of(member.key);
}

void Fields::shorthand(std::string_view key) {
  if (!reading()) {
    shorthand_ = key;
  } else if (!node_->is_table()) {
    expanded_.set(key, *node_);
    expanded_.set_place(node_->place());
    open(expanded_);
  }
}

void Fields::ignore(std::string_view key, std::string_view help) {
  Node unused;
  if (reading()) {
    take(key);
  } else {
    optional(key, unused, help);
  }
}

void Fields::ignore_others() {
  if (reading()) {
    take_others();
  } else {
    list_others({}, Node::table());
  }
}

const Place& Fields::place(std::string_view key) const {
  const Node* const found = key.empty() ? nullptr : node().find(key);
  return found != nullptr ? found->place() : node().place();
}

void Fields::problem(std::string_view key, std::string_view cause, std::string suggestion) {
  if (reading()) problems_->add(place(key), labelled(key, cause), std::move(suggestion));
}

void Fields::warn(std::string_view key, std::string_view cause) {
  if (reading()) problems_->warn(place(key), labelled(key, cause));
}

void Fields::only_if(bool allowed, std::initializer_list<std::string_view> keys, std::string_view cause) {
  for (const std::string_view key : keys) {
    if (!allowed && has(key)) problem(key, cause);
  }
}

void Fields::define(std::string_view name, double value) {
  if (variables_ != &own_variables_) own_variables_ = *variables_;
  variables_ = &own_variables_;
  own_variables_.set(name, value);
}

const Node* Fields::take(std::string_view key) {
  if (!node_->is_table()) node_->refuse("a table");
  if (untaken_ > 0) asked_.append(key).push_back('\n');
  const Node* const found = (initials_ & initials_of(key)) != 0 ? node_->find(key) : nullptr;
  if (found == nullptr) return nullptr;
  key_ = key;
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (&node_->members()[i].value != found || taken_[i]) continue;
    taken_[i] = true;
    --untaken_;
  }
  if (key == "name" && found->is_text() && found->text().size() > kMaxNameBytes)
    problem(key, fmt::format("is longer than the limit of {} bytes", kMaxNameBytes));
  if (!found->is_nothing()) return found;
  // A null that someone wrote may be a value that was lost, which a default should not hide.
  if (found->place().line() > 0) problem(key, "is null; give a value, or leave the key out");
  return nullptr;
}

std::vector<const Member*> Fields::take_others() {
  if (!node_->is_table()) node_->refuse("a table");
  std::vector<const Member*> others;
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (!taken_[i] && !node_->members()[i].value.is_nothing()) others.push_back(&node_->members()[i]);
    taken_[i] = true;
  }
  return others;
}

void Fields::require(std::string_view key, std::string_view help) {
  if (!reading()) {
    part_of(schema_, "required").push_back(key);
  } else if (node_->is_table() && (*node_)[key].is_nothing()) {
    if (help.ends_with('.')) help.remove_suffix(1);
    problems_->add(place(),
                   fmt::format("missing key \"{}\"{}", key, help.empty() ? "" : fmt::format(" ({})", help)));
  }
}

void Fields::record(const BadInput& error, const Place& place) {
  for (Problem problem : error.problems()) {
    if (problem.place.file().empty()) problem.place = place;
    // A problem in another file, which this key only names, is not about the key.
    if (problem.place.file() == place.file()) problem.cause = labelled(key_, problem.cause);
    problems_->add(std::move(problem));
  }
}

void Fields::finish() {
  for (const Member* const member : take_others()) {
    const std::vector<std::string_view> keys = split(trim(asked_), '\n');
    problems_->add(unknown("key", member->key, {keys.begin(), keys.end()}, member->value.place()));
  }
}

bool Fields::enter(const Fields& outer, const void* identity) {
  for (const Fields* around = &outer; around != nullptr; around = around->outer_) {
    if (around->identity_ == identity) return false;
  }
  outer_ = &outer;
  identity_ = identity;
  schema_ = Node::table({{"type", "object"}, {"properties", Node::table()}, {"additionalProperties", false}});
  return true;
}

bool Fields::list(std::string_view key, std::string_view help, Node schema) {
  part_of(schema_, "properties").set(key, with_description(help, std::move(schema)));
  return false;
}

void Fields::list_others(std::string_view help, Node schema) {
  schema_.set("additionalProperties", with_description(help, std::move(schema)));
}

Node Fields::listed() const {
  return shorthand_.empty() ? schema_ : either_schema(schema_["properties"][shorthand_], schema_);
}

Node titled_schema(std::string_view title, const Node& schema) {
  Node titled = Node::table({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}});
  for (const auto& [key, value] : schema.members()) titled.set(key, value);
  return titled;
}

}  // namespace respite::input
