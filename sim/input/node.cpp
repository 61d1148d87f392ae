#include "sim/input/node.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

std::string description(const Node& node) {
  switch (node.kind()) {
    case Node::Kind::nothing: return "nothing";
    case Node::Kind::list: return "a list";
    case Node::Kind::table: return "a table";
    case Node::Kind::text: return in_quotes(node.text());
    default: return to_string(node);
  }
}

}  // namespace

Node::Node() = default;
Node::Node(const Node& other) = default;
Node::Node(Node&& other) noexcept = default;
Node::~Node() = default;

// Both go through a temporary, so that a node can be given the value of one of its own parts.
Node& Node::operator=(const Node& other) { return *this = Node(other); }

Node& Node::operator=(Node&& other) noexcept {
  Node taken(std::move(other));
  kind_ = taken.kind_;
  integer_ = taken.integer_;
  real_ = taken.real_;
  text_ = std::move(taken.text_);
  items_ = std::move(taken.items_);
  members_ = std::move(taken.members_);
  place_ = std::move(taken.place_);
  return *this;
}

Node::Node(Kind kind, std::int64_t integer) : kind_(kind), integer_(integer) {}
Node::Node(double value) : kind_(Kind::real), real_(value) {}
Node::Node(std::string value) : kind_(Kind::text), text_(std::move(value)) {}
Node::Node(std::string_view value) : Node(std::string(value)) {}
Node::Node(const char* value) : Node(std::string(value)) {}

Node Node::list(std::vector<Node> items) {
  Node node;
  node.kind_ = Kind::list;
  node.items_ = std::move(items);
  return node;
}

Node Node::table() { return table({}); }

Node Node::table(std::vector<Member> members) {
  Node node;
  node.kind_ = Kind::table;
  node.members_ = std::move(members);
  return node;
}

void Node::refuse(std::string_view expected) const {
  throw BadInput(place_, fmt::format("expected {}, found {}", expected, description(*this)));
}

bool Node::flag() const {
  if (!is_flag()) refuse("true or false");
  return integer_ != 0;
}

std::int64_t Node::integer() const {
  if (!is_integer()) refuse("a whole number");
  return integer_;
}

double Node::number() const {
  if (!is_number()) refuse("a number");
  return is_integer() ? static_cast<double>(integer_) : real_;
}

const std::string& Node::text() const {
  if (!is_text()) refuse("text");
  return text_;
}

Node& Node::push_back(Node item) {
  if (is_nothing()) kind_ = Kind::list;
  if (!is_list()) refuse("a list");
  return items_.emplace_back(std::move(item));
}

const Node* Node::find(std::string_view key) const {
  const Node* alike = nullptr;
  const Initials wanted = initials_of(key);
  for (const Member& member : members_) {
    if ((initials_of(member.key) & wanted) == 0) continue;
    if (member.key == key) return &member.value;
    if (alike == nullptr && same_name(member.key, key)) alike = &member.value;
  }
  return alike;
}

Node* Node::find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).find(key)); }

const Node& Node::operator[](std::string_view key) const {
  static const Node nothing;
  const Node* const found = find(key);
  return found != nullptr ? *found : nothing;
}

Node& Node::set(std::string_view key, Node value) {
  if (is_nothing()) kind_ = Kind::table;
  if (!is_table()) refuse("a table");
  if (Node* const found = find(key)) return *found = std::move(value);
  return members_.emplace_back(Member{std::string(key), std::move(value)}).value;
}

bool Node::erase(std::string_view key) {
  const auto found = std::ranges::find(members_, find(key), [](Member& member) { return &member.value; });
  if (found == members_.end()) return false;
  members_.erase(found);
  return true;
}

void Node::set_places(const Place& place) {
  place_ = place;
  for (Node& item : items_) item.set_places(place);
  for (Member& member : members_) member.value.set_places(place);
}

bool Node::operator==(const Node& other) const {
  if (is_number() && other.is_number() && kind_ != other.kind_) return number() == other.number();
  return kind_ == other.kind_ && integer_ == other.integer_ && real_ == other.real_ && text_ == other.text_ &&
         items_ == other.items_ && members_.size() == other.members_.size() &&
         std::ranges::all_of(members_, [&](const Member& member) {
           const Node* const twin = other.find(member.key);
           return twin != nullptr && *twin == member.value;
         });
}

std::string to_string(const Node& node) {
  if (node.is_nothing()) return {};
  return node.is_text() ? node.text() : to_inline_toml(node);
}

}  // namespace respite::input
