// A document: what a TOML or JSON file says, in the order it says it, and where.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/problems.hpp"

namespace respite::input {

struct Member;

/// A value, list or table. Keys are matched by `same_name`. Equality ignores places and the order of keys.
class Node {
 public:
  enum class Kind : std::uint8_t { nothing, flag, integer, real, text, list, table };

  // Defined where `Member` is complete.
  Node();
  Node(const Node& other);
  Node(Node&& other) noexcept;
  Node& operator=(const Node& other);
  Node& operator=(Node&& other) noexcept;
  ~Node();

  template <std::same_as<bool> Bool>
  Node(Bool value) : Node(Kind::flag, value) {}
  template <std::integral Int>
    requires(!std::same_as<Int, bool>)
  Node(Int value) : Node(Kind::integer, static_cast<std::int64_t>(value)) {}
  Node(double value);
  Node(std::string value);
  Node(std::string_view value);
  Node(const char* value);
  static Node list(std::vector<Node> items = {});
  static Node table();
  /// `Node::table({{"name", "Ogre"}, {"hp", 59}})`
  static Node table(std::vector<Member> members);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_nothing() const { return kind_ == Kind::nothing; }
  [[nodiscard]] bool is_flag() const { return kind_ == Kind::flag; }
  [[nodiscard]] bool is_integer() const { return kind_ == Kind::integer; }
  [[nodiscard]] bool is_number() const { return is_integer() || kind_ == Kind::real; }
  [[nodiscard]] bool is_text() const { return kind_ == Kind::text; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }
  [[nodiscard]] bool is_table() const { return kind_ == Kind::table; }

  // These throw `BadInput`, with the node's place, when it is of another kind. Forms are more lenient.
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const;
  /// Throws `expected WHAT, found ...`.
  [[noreturn]] void refuse(std::string_view expected) const;

  /// Empty unless this is a list.
  [[nodiscard]] const std::vector<Node>& items() const { return items_; }
  std::vector<Node>& items() { return items_; }
  /// Makes a list of nothing.
  Node& push_back(Node item);

  /// Empty unless this is a table.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  std::vector<Member>& members() { return members_; }
  [[nodiscard]] const Node* find(std::string_view key) const;
  Node* find(std::string_view key);
  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  /// A nothing where the key is missing, so look-ups can be chained: `actor["system"]["hp"]`.
  const Node& operator[](std::string_view key) const;
  /// Adds or replaces, and returns the stored value. Makes a table of nothing.
  Node& set(std::string_view key, Node value);
  bool erase(std::string_view key);

  [[nodiscard]] const Place& place() const { return place_; }
  void set_place(Place place) { place_ = std::move(place); }
  /// Gives `place` to this node and all below it.
  void set_places(const Place& place);

  bool operator==(const Node& other) const;

 private:
  Node(Kind kind, std::int64_t integer);

  Kind kind_ = Kind::nothing;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string text_;
  std::vector<Node> items_;
  std::vector<Member> members_;
  Place place_;
};

struct Member {
  std::string key;
  Node value;
};

/// A value as a person would type it: text without quotes, anything else as inline TOML.
std::string to_string(const Node& node);

}  // namespace respite::input
