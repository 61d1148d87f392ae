#include "sim/input/packing.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace respite::input {
namespace {

/// A file has at most `kMaxFileBytes`, so its lines, counts and lengths all fit.
using Count = std::uint32_t;

class Packer {
 public:
  void add(const Node& node) {
    put(node.kind());
    put<Count>(node.place().line());
    switch (node.kind()) {
      case Node::Kind::nothing: break;
      case Node::Kind::flag: put(node.flag()); break;
      case Node::Kind::integer: put(node.integer()); break;
      case Node::Kind::real: put(node.number()); break;
      case Node::Kind::text: put_text(node.text()); break;
      case Node::Kind::list:
        put<Count>(node.items().size());
        for (const Node& item : node.items()) add(item);
        break;
      case Node::Kind::table:
        put<Count>(node.members().size());
        for (const auto& [key, value] : node.members()) {
          put_text(key);
          add(value);
        }
        break;
    }
  }

  std::string bytes;

 private:
  template <class T>
  void put(T value) {
    bytes.append(std::bit_cast<std::array<char, sizeof(T)>>(value).data(), sizeof(T));
  }

  void put_text(std::string_view text) {
    put<Count>(text.size());
    bytes += text;
  }
};

class Unpacker {
 public:
  Unpacker(std::string_view bytes, const Place& file) : unread_(bytes), file_(file) {}

  Node next() {
    const auto kind = get<Node::Kind>();
    const auto line = static_cast<int>(get<Count>());
    Node node = value_of(kind);
    node.set_place(file_.at_line(line));
    return node;
  }

 private:
  Node value_of(Node::Kind kind) {
    switch (kind) {
      case Node::Kind::nothing: break;
      case Node::Kind::flag: return get<bool>();
      case Node::Kind::integer: return get<std::int64_t>();
      case Node::Kind::real: return get<double>();
      case Node::Kind::text: return get_text();
      case Node::Kind::list: return Node::list(several<Node>([this] { return next(); }));
      case Node::Kind::table:
        return Node::table(several<Member>([this] { return Member{get_text(), next()}; }));
    }
    return {};
  }

  template <class T>
  std::vector<T> several(const auto& one) {
    const auto count = get<Count>();
    std::vector<T> all;
    all.reserve(count);
    while (all.size() < count) all.push_back(one());
    return all;
  }

  template <class T>
  T get() {
    std::array<char, sizeof(T)> bytes{};
    unread_.remove_prefix(unread_.copy(bytes.data(), sizeof(T)));
    return std::bit_cast<T>(bytes);
  }

  std::string get_text() {
    const auto size = get<Count>();
    std::string text(unread_.substr(0, size));
    unread_.remove_prefix(size);
    return text;
  }

  std::string_view unread_;
  const Place& file_;
};

}  // namespace

std::string pack(const Node& document) {
  Packer packer;
  packer.add(document);
  return std::move(packer.bytes);
}

Node unpack(std::string_view bytes, const Place& file) { return Unpacker(bytes, file).next(); }

}  // namespace respite::input
