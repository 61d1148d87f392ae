#include "sim/input/toml_layout.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "sim/input/formats.hpp"

namespace respite::input {
namespace {

using Kind = Written::Kind;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Written> scan() && {
    Route section;
    while (next() != '\0') {
      if (next() == '[') {
        section = header();
      } else {
        pair(Kind::line, section);
      }
    }
    return std::move(found_);
  }

 private:
  /// The next letter that is no space, comma or comment.
  char next() {
    while ((at_ = text_.find_first_not_of(" \t\r\n,", at_)) < text_.size() && text_[at_] == '#')
      at_ = text_.find('\n', at_);
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  [[nodiscard]] bool at_quote() const { return text_[at_] == '"' || text_[at_] == '\''; }

  /// Reads a dotted key, and its `closing` letter.
  Route keys(char closing) {
    const std::size_t begin = at_;
    while (text_[at_] != closing) at_ = at_quote() ? end_of_string(text_, at_) : at_ + 1;
    const Node nest = parse_toml(std::string(text_.substr(begin, at_++ - begin)) + " = 0", {});
    Route route;
    for (const Node* level = &nest; level->is_table(); level = &level->members().front().value)
      route.emplace_back(level->members().front().key);
    return route;
  }

  Route header() {
    const std::size_t begin = at_++;
    const bool of_list = text_[at_] == '[';
    at_ += of_list ? 1 : 0;
    const Route named = keys(']');
    at_ += of_list ? 1 : 0;
    Route route;
    for (const Node& key : named) {
      route.push_back(key);
      std::size_t& items = items_[to_inline_toml(Node::list(route))];
      if (of_list && &key == &named.back()) ++items;
      if (items > 0) route.emplace_back(items - 1);
    }
    found_.push_back({Kind::header, route, 0, begin, at_, at_});
    return route;
  }

  void pair(Kind kind, const Route& around) {
    const std::size_t begin = at_;
    Route route = around;
    for (Node& key : keys('=')) route.push_back(std::move(key));
    value({kind, std::move(route), around.size(), begin});
  }

  void value(Written written) {
    const char first = next();
    const std::size_t place = found_.size();
    written.value = at_;
    found_.push_back(written);
    if (first == '{') {
      for (++at_; next() != '}';) pair(Kind::inner, written.route);
      ++at_;
    } else if (first == '[') {
      ++at_;
      for (std::size_t item = 0; next() != ']'; ++item) {
        Route route = written.route;
        route.emplace_back(item);
        value({Kind::inner, std::move(route), written.route.size(), at_});
      }
      ++at_;
    } else if (at_quote()) {
      at_ = std::min(end_of_string(text_, at_), text_.size());
    } else {
      at_ = text_.substr(0, text_.find_first_of(",]}#\n", at_)).find_last_not_of(" \t\r") + 1;
    }
    found_[place].end = at_;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::map<std::string, std::size_t> items_;  ///< So far, in each list that has headers.
  std::vector<Written> found_;
};

}  // namespace

std::vector<Written> layout_of(std::string_view text) { return Scanner(text).scan(); }

std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool long_form = text.substr(start, 3) == std::string(3, quote);
  const std::string_view closing = text.substr(start, long_form ? 3 : 1);
  for (std::size_t i = start + closing.size(); i < text.size(); ++i) {
    if (quote == '"' && text[i] == '\\') {
      ++i;
    } else if (text[i] == quote && text.substr(i).starts_with(closing)) {
      return long_form ? text.find_first_not_of(quote, i) : i + 1;
    }
  }
  return text.size();
}

}  // namespace respite::input
