#include <algorithm>
#include <limits>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include "sim/input/formats.hpp"
#include "sim/input/size_limits.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

using Json = nlohmann::ordered_json;

/// Builds nodes from the parser's events. The parser gives no positions, so lines come from how far it has
/// read.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  Builder(std::string_view text, std::string_view file)
      : text_(text), stream_(std::string(text)), file_(file) {}

  Node build() {
    Json::sax_parse(stream_, this);
    return std::move(root_);
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override {
    return value <= std::numeric_limits<std::int64_t>::max() ? add(value) : add(static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& /*digits*/) override { return add(value); }
  bool string(string_t& value) override { return add(checked_text(std::move(value), here())); }
  bool binary(binary_t& /*value*/) override { return add({}); }
  bool start_object(std::size_t /*size*/) override { return open(Node::table()); }
  bool start_array(std::size_t /*size*/) override { return open(Node::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& key) override {
    Open& table = open_.back();
    if (!table.keys.insert(key).second)
      throw BadInput(here(), "the key " + in_quotes(key) + " appears twice");
    check_keys(table.keys.size(), here());
    table.node->members().push_back({checked_text(std::move(key), here()), {}});
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr std::size_t kLongest = 200;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
    throw BadInput(here(), "not valid JSON, " + std::string(cause.substr(0, kLongest)));
  }

 private:
  struct Open {
    Node* node;
    std::set<std::string> keys;
  };

  Place here() {
    const std::size_t read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    // The last character may be the line break that ended a number.
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return file_.at_line(line_);
  }

  Node& store(Node node) {
    node.set_place(here());
    check_values(++values_, node.place());
    if (open_.empty()) return root_ = std::move(node);
    Node& parent = *open_.back().node;
    if (parent.is_list()) return parent.push_back(std::move(node));
    return parent.members().back().value = std::move(node);
  }

  bool add(Node node) {
    store(std::move(node));
    return true;
  }

  bool open(Node node) {
    check_nesting(open_.size() + 1, here());
    open_.push_back({&store(std::move(node)), {}});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;
  Place file_;
  std::size_t counted_ = 0;
  int line_ = 1;
  std::size_t values_ = 0;
  Node root_;
  std::vector<Open> open_;
};

Json convert(const Node& node) {
  Json json;
  switch (node.kind()) {
    case Node::Kind::nothing: break;
    case Node::Kind::flag: return node.flag();
    case Node::Kind::integer: return node.integer();
    case Node::Kind::real: return node.number();
    case Node::Kind::text: return node.text();
    case Node::Kind::list:
      json = Json::array();
      for (const Node& item : node.items()) json.push_back(convert(item));
      break;
    case Node::Kind::table:
      json = Json::object();
      for (const auto& [key, value] : node.members()) json[key] = convert(value);
      break;
  }
  return json;
}

}  // namespace

Node parse_json(std::string_view text, std::string_view file) { return Builder(text, file).build(); }

std::string to_json(const Node& node) {
  return convert(node).dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace respite::input
