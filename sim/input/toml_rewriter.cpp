// Changing what a TOML text says, and leaving the rest as its author laid it out.
#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "sim/input/formats.hpp"
#include "sim/input/toml_layout.hpp"

namespace respite::input {
namespace {

using Kind = Written::Kind;
using RouteView = std::span<const Node>;

bool starts_with(RouteView route, RouteView start) {
  return route.size() >= start.size() && std::ranges::equal(route.first(start.size()), start);
}

Route followed_by(Route route, Node step) {
  route.push_back(std::move(step));
  return route;
}

/// A header names no positions.
std::string dotted(RouteView route) {
  std::string text;
  for (const Node& step : route) {
    if (step.is_text()) text += (text.empty() ? "" : ".") + key_literal(step.text());
  }
  return text;
}

std::string pair_of(RouteView keys, const Node& value) {
  return dotted(keys) + " = " + to_inline_toml(value);
}

std::string sections_of(const Route& route, const Node& table) {
  std::string text;
  const auto is_table = [](const Member& member) { return member.value.is_table(); };
  if (route.size() == 1 && !table.members().empty() && std::ranges::all_of(table.members(), is_table)) {
    for (const auto& [key, value] : table.members()) text += sections_of(followed_by(route, key), value);
    return text;
  }
  text = route.back().is_text() ? "\n\n[" + dotted(route) + "]" : "\n\n[[" + dotted(route) + "]]";
  for (const auto& [key, value] : table.members()) text += "\n" + pair_of(Route{key}, value);
  return text;
}

class Rewriter {
 public:
  explicit Rewriter(std::string& text) : text_(text), layout_(layout_of(text)) {}

  void change(const Route& route, const Node& old, const Node& wanted) {
    if (old == wanted) return;
    if (old.is_table() && wanted.is_table()) return change_table(route, old, wanted);
    const Written* const own = last_of([&](const Written& each) { return each.route == route; });
    const bool is_inline = own != nullptr && own->kind != Kind::header;
    if (old.is_list() && !wanted.items().empty() &&
        (is_inline || std::ranges::all_of(wanted.items(), &Node::is_table)))
      return change_list(route, old.items(), wanted.items());
    if (is_inline && text_.find('\n', own->value) >= own->end)
      return splice(own->value, own->end, to_inline_toml(wanted));
    if (is_inline) return replace_lines(*own, wanted);
    erase(route);
    add(route, wanted);
  }

 private:
  void change_table(const Route& route, const Node& old, const Node& wanted) {
    for (const auto& [key, value] : wanted.members()) {
      if (!old.has(key)) add(followed_by(route, key), value);
    }
    for (const auto& [key, value] : old.members()) {
      if (wanted.has(key)) change(followed_by(route, key), value, wanted[key]);
    }
    for (const auto& [key, value] : old.members()) {
      if (!wanted.has(key)) erase(followed_by(route, key));
    }
    // A table with no header or braces of its own goes with its last key.
    if (!route.empty() && last_under(route) == nullptr) add(route, wanted);
  }

  void change_list(const Route& route, std::vector<Node> old, const std::vector<Node>& wanted) {
    const auto first_change = std::ranges::mismatch(old, wanted).in1 - old.begin();
    for (; old.size() > wanted.size(); old.erase(old.begin() + first_change))
      erase(followed_by(route, first_change));
    for (std::size_t i = 0; i < old.size(); ++i) change(followed_by(route, i), old[i], wanted[i]);
    for (std::size_t i = old.size(); i < wanted.size(); ++i) add(followed_by(route, i), wanted[i]);
  }

  void add(const Route& route, const Node& value) {
    const Route parent(route.begin(), route.end() - 1);
    const Written* owner = nullptr;
    for (const Written& each : layout_) {
      if (starts_with(parent, each.route) && (owner == nullptr || each.route.size() > owner->route.size()))
        owner = &each;
    }
    const std::size_t implied = owner != nullptr ? owner->route.size() : 0;
    const RouteView keys = RouteView(route).subspan(implied);
    if (owner != nullptr && owner->kind != Kind::header)
      return add_inside(*owner, route.back().is_text() ? pair_of(keys, value) : to_inline_toml(value));

    const Written* const sibling = last_of([&](const Written& each) {
      return each.kind == Kind::line && each.implied == implied && starts_with(each.route, parent);
    });
    const bool lacks_header = implied < parent.size() && sibling == nullptr;
    if (value.is_table() && (lacks_header || parent.empty()))
      return add_after(parent, sections_of(route, value));
    if (lacks_header)
      return add_after(parent, sections_of(parent, Node::table({{route.back().text(), value}})));
    const Written* const before = sibling != nullptr ? sibling : owner;
    if (before == nullptr) return splice(0, 0, pair_of(keys, value) + "\n");
    insert(end_of_line(before->end), "\n" + pair_of(keys, value));
  }

  void add_after(const Route& parent, const std::string& sections) {
    // A header takes the lines after it, so it goes before the next header, or at the end.
    const Written* last = parent.empty() ? nullptr : last_under(parent);
    while (last != nullptr && last != &layout_.back() && last[1].kind != Kind::header) ++last;
    if (last == nullptr || last == &layout_.back()) return insert(text_.find_last_not_of('\n') + 1, sections);
    while (last->kind == Kind::inner) --last;
    insert(end_of_line(last->end), sections);
  }

  void add_inside(const Written& owner, const std::string& part) {
    const Written* const last = last_of([&](const Written& each) {
      return each.implied == owner.route.size() && each.begin > owner.value && each.end < owner.end;
    });
    if (last == nullptr && text_[owner.value] == '{')
      return splice(owner.value, owner.end, "{ " + part + " }");
    if (last == nullptr) return insert(owner.value + 1, part);
    const std::size_t line_end = end_of_line(last->end);
    if (line_end >= owner.end) return insert(last->end, ", " + part);
    const std::size_t line = start_of_line(last->begin);
    const std::string indent = text_.substr(line, text_.find_first_not_of(" \t", line) - line);
    std::string rest = text_.substr(last->end, line_end - last->end);
    if (!has_comma_after(last->end)) rest.insert(0, ",");
    splice(last->end, line_end, rest + "\n" + indent + part + ",");
  }

  void erase(const Route& route) {
    std::vector<Written> doomed;
    for (const Written& each : layout_) {
      if (starts_with(each.route, route) && (doomed.empty() || each.begin >= doomed.back().end))
        doomed.push_back(each);
    }
    for (const Written& each : doomed | std::views::reverse) cut(each);
    layout_ = layout_of(text_);
  }

  void cut(const Written& written) {
    std::size_t begin = written.begin;
    std::size_t end = written.end;
    const std::string comments = comments_in(written);
    if (written.kind == Kind::inner && has_comma_after(end)) {
      end = past_spaces(text_.find(',', end) + 1);
    } else if (const std::size_t before = text_.find_last_not_of(" \t", begin - 1);
               written.kind == Kind::inner && text_[before] == ',') {
      begin = before;
    } else if (written.kind != Kind::inner) {
      end = past_spaces(end);
    }
    if (past_spaces(start_of_line(begin)) == begin && end == end_of_line(end)) {
      begin = start_of_line(begin);
      end = std::min(end + 1, text_.size());
      if (written.kind == Kind::header && text_.substr(0, begin).ends_with("\n\n")) --begin;
    }
    text_.erase(begin, end - begin);
    text_.insert(start_of_statement(begin), comments);
  }

  /// A value over several lines may hold comments, which go above it.
  void replace_lines(const Written& written, const Node& wanted) {
    const std::string comments = comments_in(written);
    text_.replace(written.value, written.end - written.value, to_inline_toml(wanted));
    insert(start_of_statement(written.begin), comments);
  }

  [[nodiscard]] std::string comments_in(const Written& written) const {
    std::string comments;
    for (std::size_t at = written.value; at < written.end;) {
      const std::size_t from = at++;
      if (text_[from] == '"' || text_[from] == '\'') at = end_of_string(text_, from);
      if (text_[from] == '#') comments += text_.substr(from, (at = end_of_line(from) + 1) - from);
    }
    return comments;
  }

  [[nodiscard]] std::size_t start_of_statement(std::size_t at) const {
    const Written* const around = last_of(
        [&](const Written& each) { return each.kind == Kind::line && each.begin < at && at < each.end; });
    return start_of_line(around != nullptr ? around->begin : at);
  }

  template <class Test>
  [[nodiscard]] const Written* last_of(const Test& test) const {
    const auto found = std::find_if(layout_.rbegin(), layout_.rend(), test);
    return found == layout_.rend() ? nullptr : &*found;
  }
  [[nodiscard]] const Written* last_under(const Route& route) const {
    return last_of([&](const Written& each) { return starts_with(each.route, route); });
  }

  [[nodiscard]] std::size_t start_of_line(std::size_t at) const {
    return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
  }
  [[nodiscard]] std::size_t end_of_line(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size());
  }
  [[nodiscard]] std::size_t past_spaces(std::size_t at) const {
    return std::min(text_.find_first_not_of(" \t", at), text_.size());
  }
  [[nodiscard]] bool has_comma_after(std::size_t at) const {
    return text_[std::min(text_.find_first_not_of(" \t\n", at), text_.size())] == ',';
  }

  void insert(std::size_t at, const std::string& text) { splice(at, at, text); }
  void splice(std::size_t begin, std::size_t end, const std::string& text) {
    text_.replace(begin, end - begin, text);
    layout_ = layout_of(text_);
  }

  std::string& text_;
  std::vector<Written> layout_;
};

}  // namespace

std::string rewritten(std::string text, const Node& wanted) {
  const Node old = parse_toml(text, {});
  Rewriter(text).change({}, old, wanted);
  if (parse_toml(text, {}) != parse_toml(to_toml(wanted), {}))
    throw BadInput("this change cannot be written into the text as it is laid out; make it in the text");
  return text;
}

}  // namespace respite::input
