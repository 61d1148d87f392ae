#include "sim/import/markup.hpp"

#include <gumbo.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "sim/import/pattern.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

// Typesetters' spaces of every width, and their marks of where a word may break.
std::string with_plain_spaces(std::string_view text) {
  static const Pattern kOdd(R"((\xc2\xa0|\xe2\x80[\x80-\x8a\xaf])|\xc2\xad|\xe2\x80\x8b)");
  return kOdd.rewrite(text, [](const Match& odd) { return odd.has(1) ? " " : ""; });
}

// What stands for an element at either end of its content.
std::string_view mark_of(GumboTag tag) {
  constexpr std::array kBlocks{GUMBO_TAG_P,     GUMBO_TAG_DIV,       GUMBO_TAG_LI,      GUMBO_TAG_TR,
                               GUMBO_TAG_DD,    GUMBO_TAG_DT,        GUMBO_TAG_SECTION, GUMBO_TAG_HR,
                               GUMBO_TAG_TABLE, GUMBO_TAG_BLOCKQUOTE};
  if (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6) return "\r";
  if (tag == GUMBO_TAG_B || tag == GUMBO_TAG_STRONG) return "**";
  if (tag == GUMBO_TAG_I || tag == GUMBO_TAG_EM) return "*";
  if (tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH) return " ";
  return std::ranges::count(kBlocks, tag) > 0 ? "\r" : "";
}

// The parser's time grows with the square of the nesting, so it gets a long page in pieces. Each is cut ahead
// of the last element that must be kept whole.
std::string_view first_piece(std::string_view html) {
  static const Pattern kKeptWhole("<(?:!--|table|style|script)");
  constexpr int kMostTags = 500;
  std::size_t end = 0;
  for (int tags = 0; tags < kMostTags && end != std::string_view::npos; ++tags) end = html.find('<', end + 1);
  if (end == std::string_view::npos) return html;
  const std::vector<Match> openings = kKeptWhole.find_all(html.substr(1, end - 1));
  return html.substr(
      0, openings.empty() ? end : static_cast<std::size_t>(openings.back()[0].data() - html.data()));
}

class HtmlReader {
 public:
  void read(std::string_view html) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&options](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> output(
        gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
    write(*output->root);
    first_line_ += std::ranges::count(html, '\n');
  }

  std::string shown() && { return std::move(shown_); }

 private:
  void write(const GumboNode& node) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
      // Line ends inside tags and comments are made up for.
      for (; line_ < first_line_ + node.v.text.start_pos.line - 1; ++line_) shown_ += '\n';
      const std::string_view text = node.v.text.text;
      line_ += std::ranges::count(text, '\n');
      shown_ += text;
    }
    if (node.type != GUMBO_NODE_ELEMENT) return;
    const GumboElement& element = node.v.element;
    if (element.tag == GUMBO_TAG_HEAD || element.tag == GUMBO_TAG_STYLE || element.tag == GUMBO_TAG_SCRIPT)
      return;
    const std::string_view mark = mark_of(element.tag);
    shown_ += element.tag == GUMBO_TAG_BR ? "\r" : mark;
    for (const void* child : std::span(element.children.data, element.children.length))
      write(*static_cast<const GumboNode*>(child));
    shown_ += mark;
  }

  std::string shown_;
  std::ptrdiff_t line_ = 0;
  std::ptrdiff_t first_line_ = 0;
};

}  // namespace

std::string without_html(std::string_view text) {
  // Some exporters escape twice, as in "&amp;nbsp;".
  static const Pattern kEscapedAgain("&(?:amp;){1,3}(?=#?[a-z0-9]{1,8};)");
  // As in Markdown, what is not a whole tag is text. Drawings and forms, which have parsing rules of their
  // own, are given none.
  static const Pattern kNoTag(
      R"(<(?![!?]|/?[a-z][a-z0-9-]{0,30}(?:[\s/][^<>]{0,5000})?>)|<(/?)(svg|math|select|template|isindex|frameset)\b)");
  if (text.find_first_of("&<") == std::string_view::npos) return with_plain_spaces(text);
  const std::string html = kNoTag.rewrite(kEscapedAgain.replace(text, "&"), [](const Match& mark) {
    return mark.has(2) ? '<' + std::string(mark[1]) + "span" : "&lt;";
  });
  HtmlReader reader;
  for (std::string_view rest = html; !rest.empty();) {
    const std::string_view piece = first_piece(rest);
    reader.read(piece);
    rest.remove_prefix(piece.size());
  }
  return with_plain_spaces(std::move(reader).shown());
}

std::string without_markdown(std::string_view text) {
  static const Pattern kLink(
      R"(\[([^\[\]]{1,200})\]\([^() ]{0,500}\)|\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\])");
  std::string marked = input::plain_punctuation(text);
  if (marked.find('[') != std::string::npos)
    marked = kLink.rewrite(marked, [](const Match& link) { return std::string(link[link.has(1) ? 1 : 2]); });
  std::string plain;
  for (char letter : marked) {
    if (letter == '*' || letter == '_' || letter == '`' || letter == '\\') continue;
    if (letter == '\t') letter = ' ';
    if (letter == '\r') letter = '\n';
    if (letter == '\n' && plain.ends_with(' ')) plain.pop_back();
    const bool after_space = plain.empty() || plain.back() == ' ' || plain.back() == '\n';
    if (!after_space || (letter != ' ' && letter != '\n')) plain += letter;
  }
  return std::string(input::trim(plain));
}

}  // namespace respite::importing
