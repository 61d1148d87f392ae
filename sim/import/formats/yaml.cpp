// YAML as a document, and the places in an Obsidian note where it stands.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

class Converter {
 public:
  // Aliases may repeat a part, but not make a small text a vast document.
  Converter(input::Place start, std::size_t bytes) : start_(std::move(start)), room_(kGrowth * (bytes + 1)) {}

  [[nodiscard]] input::Place place_of(const YAML::Mark& mark) const {
    return start_.at_line(std::max(start_.line(), 1) + std::max(mark.line, 0));
  }

  Node convert(const YAML::Node& yaml, int depth = 0) {
    const input::Place place = place_of(yaml.Mark());
    const std::size_t cost = 1 + (yaml.IsScalar() ? yaml.Scalar().size() : 0);
    if (depth > input::kMaxNesting || cost > room_ || ++values_ > input::kMaxValuesInFile)
      throw input::BadInput(place,
                            "the YAML is nested too deeply, or with its aliases spelt out is too long");
    room_ -= cost;
    Node node;
    if (yaml.IsScalar()) {
      const std::string& text = yaml.Scalar();
      input::require_utf8(text, place);
      node = text == "true" || text == "false" ? Node(text == "true") : Node(text);
    } else if (yaml.IsSequence()) {
      node = Node::list();
      for (const YAML::Node& item : yaml) node.push_back(convert(item, depth + 1));
    } else if (yaml.IsMap()) {
      if (yaml.size() > input::kMaxKeysInTable) throw input::BadInput(place, "a table has too many keys");
      node = Node::table();
      for (const auto& pair : yaml)
        add(convert(pair.first, depth + 1), convert(pair.second, depth + 1), node);
    }
    node.set_place(place);
    return node;
  }

 private:
  static constexpr std::size_t kGrowth = 10;

  static void add(const Node& key, Node value, Node& table) {
    const std::string name = words_of(key);
    if (std::ranges::count(table.members(), name, &input::Member::key) > 0)
      throw input::BadInput(key.place(), fmt::format("the key {} is given twice", input::in_quotes(name)));
    table.members().push_back({name, std::move(value)});
  }

  input::Place start_;
  std::size_t room_;
  std::size_t values_ = 0;
};

struct Fenced {
  int line = 0;
  std::string yaml;
};

// Takes the fences' content out of `text`, whose lines keep their numbers.
std::vector<Fenced> take_fences(std::string& text) {
  static const Pattern kOpening(R"(([> ]{0,20})(?:`{3,9}|~{3,9}) ?statblock\s*$)");
  static const Pattern kClosing(R"([> ]*+(?:`{3,9}|~{3,9})\s*$)");
  std::vector<Fenced> fences;
  std::string kept;
  std::optional<std::size_t> margin;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (margin && kClosing.at_start(line)) {
      margin.reset();
    } else if (margin) {
      fences.back().yaml.append(
          line.substr(std::min({*margin, line.find_first_not_of("> "), line.size()}))) += '\n';
    } else if (const Match opening = kOpening.at_start(line)) {
      margin = opening[1].size();
      fences.push_back({.line = number + 1});
    } else {
      kept += line;
    }
    kept += '\n';
  }
  text = std::move(kept);
  return fences;
}

// Likewise. A rule at the top of a Markdown file is not front matter, as no key follows it.
std::string take_front_matter(std::string& text) {
  static const Pattern kOpening(R"((?-i)---[ \t\r]*\n(?=[a-z_-]{1,30}:\s))");
  const std::size_t end = kOpening.at_start(text) ? text.find("\n---") : std::string::npos;
  if (end == std::string::npos) return {};
  std::string yaml = text.substr(0, end);
  text.replace(0, end, static_cast<std::size_t>(std::ranges::count(yaml, '\n')), '\n');
  return yaml;
}

}  // namespace

Node parse_yaml(std::string_view text, const input::Place& start) {
  Converter converter(start, text.size());
  Node documents = Node::list();
  try {
    for (const YAML::Node& yaml : YAML::LoadAll(std::string(text)))
      documents.push_back(converter.convert(yaml));
  } catch (const YAML::Exception& error) {
    throw input::BadInput(
        converter.place_of(error.mark),
        fmt::format("not valid YAML ({}); put quotes around text that holds a colon", error.msg));
  }
  return documents;
}

void read_note(std::string_view text, const input::Place& file, Collection& collection) {
  std::string body(text);
  const std::string front_matter = take_front_matter(body);
  for (const Fenced& fence : take_fences(body)) {
    collection.add(file.at_line(fence.line), [&fence](StatBlock& block) {
      const Node documents = parse_yaml(fence.yaml, block.place);
      for (const Node& record : documents.items()) read_labelled(record, block);
    });
  }
  read_stat_blocks(body, file, collection);
  // Front matter often repeats a few figures of the stat block below it.
  if (collection.blocks.empty()) read_records(parse_yaml(front_matter, file), collection);
}

}  // namespace respite::importing
