#include "sim/import/pattern.hpp"

#include <boost/regex.hpp>

#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {

struct Pattern::Compiled {
  boost::regex expression;
};

Pattern::Pattern(const std::string& expression)
    : compiled_(std::make_shared<Compiled>(Compiled{
          boost::regex(expression, boost::regex::perl | boost::regex::icase | boost::regex::no_mod_m)})) {}

Match Pattern::search(std::string_view text, std::size_t from, bool anchored) const {
  if (text.empty()) text = "";
  const char* const start = text.data();
  const char* const first = start + from;
  const char* const last = start + text.size();
  boost::match_flag_type flags = anchored ? boost::match_continuous : boost::match_default;
  if (from > 0) flags |= boost::match_prev_avail | boost::match_not_bob;
  boost::cmatch found;
  try {
    if (!boost::regex_search(first, last, found, compiled_->expression, flags, start)) return {};
  } catch (const std::runtime_error&) {
    // Boost gives up on a search that backtracks too far.
    throw input::BadInput("the text " + input::in_quotes(text) + " is too tangled to read");
  }
  // Boost counts bytes, so a bounded repeat may stop inside a character.
  const auto whole = [last](const char* place) {
    while (place != last && (static_cast<unsigned char>(*place) & 0xC0U) == 0x80) ++place;
    return place;
  };
  Match match{
      .found = true, .before = {first, whole(found[0].first)}, .after = {whole(found[0].second), last}};
  for (std::size_t i = 0; i < std::min(found.size(), match.groups.size()); ++i) {
    const auto& group = found[static_cast<int>(i)];
    if (group.matched) match.groups.at(i) = {whole(group.first), whole(group.second)};
  }
  return match;
}

Match Pattern::find(std::string_view text) const { return search(text, 0, false); }

Match Pattern::at_start(std::string_view text) const { return search(text, 0, true); }

Match Pattern::take(std::string_view& text) const {
  const Match match = at_start(text);
  if (match) text = match.after;
  return match;
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (Match match = find(text); match.has(0);
       match = search(text, text.size() - match.after.size(), false)) {
    matches.push_back(match);
  }
  return matches;
}

std::vector<std::string_view> Pattern::split(std::string_view text) const {
  std::vector<std::string_view> parts;
  for (const Match& match : find_all(text)) {
    parts.push_back(input::trim(match.before));
    text = match.after;
  }
  parts.push_back(input::trim(text));
  std::erase(parts, std::string_view{});
  return parts;
}

std::string Pattern::replace(std::string_view text, std::string_view with) const {
  return rewrite(text, [with](const Match&) { return std::string(with); });
}

std::string Pattern::rewrite(std::string_view text,
                             const std::function<std::string(const Match&)>& with) const {
  std::string result;
  for (const Match& match : find_all(text)) {
    result.append(match.before).append(with(match));
    text = match.after;
  }
  return result.append(text);
}

}  // namespace respite::importing
