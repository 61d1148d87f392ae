#include "sim/import/markup.hpp"

#include <map>

#include "sim/import/pattern.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

// Only the entities that can change how a stat block reads.
std::string decoded(std::string_view text) {
  // Some exporters escape twice, as in "&amp;nbsp;".
  static const Pattern kEntity("&(?:amp;){0,3}(#?[a-z0-9]{1,8});");
  static const std::map<std::string, std::string_view> kMeanings{
      {"amp", "&"},    {"lt", "<"},    {"gt", ">"},       {"quot", "\""},    {"ldquo", "\""},
      {"rdquo", "\""}, {"apos", "'"},  {"lsquo", "'"},    {"rsquo", "'"},    {"#39", "'"},
      {"#x27", "'"},   {"#8217", "'"}, {"nbsp", " "},     {"ensp", " "},     {"emsp", " "},
      {"thinsp", " "}, {"#160", " "},  {"#xa0", " "},     {"minus", "-"},    {"ndash", "-"},
      {"mdash", "-"},  {"#8211", "-"}, {"#8212", "-"},    {"#8722", "-"},    {"plus", "+"},
      {"#43", "+"},    {"shy", ""},    {"frac12", "1/2"}, {"frac14", "1/4"}, {"frac18", "1/8"}};
  static const Pattern kAmpersand("&amp;");
  return kAmpersand.replace(
      kEntity.rewrite(text,
                      [](const Match& entity) {
                        const auto found = kMeanings.find(input::fold(entity[1]));
                        return std::string(found == kMeanings.end() ? entity[0] : found->second);
                      }),
      "&");
}

}  // namespace

std::string without_html(std::string_view text) {
  if (text.find_first_of("&<") == std::string_view::npos) return std::string(text);
  static const Pattern kTag("</?([a-z][a-z0-9]{0,12})(?:[ /][^<>]{0,500})?>");
  static const Pattern kBlock("(?:p|br|div|li|tr|section|h[1-6])$");
  return kTag.rewrite(decoded(text), [](const Match& tag) -> std::string {
    const std::string name = input::fold(tag[1]);
    if (name == "b" || name == "strong") return "**";
    if (name == "i" || name == "em") return "*";
    if (name == "td" || name == "th") return " ";
    return kBlock.at_start(name) ? "\n" : "";
  });
}

std::string plain_text(std::string_view text) {
  static const Pattern kLink(R"(\[([^\[\]]{1,200})\]\([^() ]{0,500}\))");
  std::string marked = input::plain_punctuation(without_html(text));
  if (marked.find("](") != std::string::npos) {
    marked = kLink.rewrite(marked, [](const Match& link) { return std::string(link[1]); });
  }
  std::string plain;
  for (char letter : marked) {
    if (letter == '*' || letter == '_' || letter == '`' || letter == '\\' || letter == '\r') continue;
    if (letter == '\t') letter = ' ';
    if (letter == '\n' && plain.ends_with(' ')) plain.pop_back();
    const bool after_space = plain.empty() || plain.back() == ' ' || plain.back() == '\n';
    if (!after_space || (letter != ' ' && letter != '\n')) plain += letter;
  }
  return std::string(input::trim(plain));
}

}  // namespace respite::importing
