#include "sim/content/characters/grants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "sim/content/editions.hpp"
#include "sim/content/phrases.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Fields;
using input::Integer;
using input::Node;
using Words = std::vector<std::string>;

constexpr std::size_t kMostWordsInAName = 12;
constexpr std::array<std::string_view, 13> kSubclassTitles{
    "archetype", "bloodline", "circle",  "college",  "domain",  "oath", "path",
    "patron",    "school",    "sorcery", "subclass", "warrior", "way"};

void describe_grant(Fields& fields, GrantKind what, Grant& grant) {
  fields.required("name", grant.name, "What it is called.");
  fields.ignore("kinds",
                R"(Those that it comes in, such as "cold, fire". {kind} in its text is the one named.)");
  fields.ignore("kind", "The usual one of those.");
  fields.only_if(fields.has("kinds"), {"kind"}, "needs kinds");
  fields.optional("features", grant.features, "What it gives.", feature_list(fields));
  fields.optional("gear", grant.gear, "Laid over the class's gear.",
                  input::Raw{fields.reading() ? Node() : Fields().schema(Gear{})});
  describe(fields, grant.left_out);
  switch (what) {
    case GrantKind::race:
      fields.optional("size", grant.size, "Its size.");
      fields.optional("free_increases", grant.free_increases, "Other scores of its choice that rise by 1.",
                      Integer{0, 6});
      return;
    case GrantKind::background: return;
    case GrantKind::subclass:
      fields.required("class", grant.character_class, "The class that it belongs to.");
      describe_casting(fields, grant.ability, grant.magic);
      return;
    case GrantKind::feat:
      fields.optional("category", grant.category, "Whose place it can take.");
      fields.optional("level", grant.level, "The least character level.", Integer{1, kMaxLevel});
      fields.optional("repeatable", grant.repeatable, "Whether it may be taken again.");
      describe(fields, grant.prerequisite);
      break;
    case GrantKind::item:
      fields.optional("attunement", grant.attunement, "Whether it counts against the limit of three.");
      fields.optional("place", grant.place, R"(Where only one item fits, such as "armor" or "cloak".)");
      break;
  }
  const auto names = [](const Node& node) { return kinds_of(Node::table({{"kinds", node}})); };
  fields.optional("for", grant.only_for, R"(The classes that may have it, or "casters".)",
                  input::Parsed{names, phrase_schema()});
}

auto grant_form(GrantKind what) {
  return input::Table{[what](Fields& keys, Grant& grant) { describe_grant(keys, what, grant); }};
}

void fill_in(Node& node, const std::string& kind) {
  constexpr std::string_view kBlank = "{kind}";
  for (Node& item : node.items()) fill_in(item, kind);
  for (input::Member& member : node.members()) fill_in(member.value, kind);
  if (!node.is_text() || node.text().find(kBlank) == std::string::npos) return;
  std::string text = node.text();
  for (std::size_t at = 0; (at = text.find(kBlank, at)) != std::string::npos; at += kind.size())
    text.replace(at, kBlank.size(), kind);
  const input::Place place = node.place();
  node = std::move(text);
  node.set_place(place);
}

/// The document as one of its kinds, by default its usual one.
Node of_kind(Node document, std::string kind = {}) {
  const input::OneOf kinds{kinds_of(document)};
  if (kinds.names.empty()) return document;
  const std::string name = input::to_string(document["name"]);
  if (kind.empty() && !document.has("kind")) {
    throw BadInput(fmt::format(R"x({} needs a kind, as in "{} ({})": {})x", input::in_quotes(name), name,
                               kinds.names.front(), fmt::join(kinds.names, ", ")));
  }
  const std::size_t chosen = kinds.parse(kind.empty() ? document["kind"] : Node(kind));
  kind = kinds.names[chosen];
  if (Node* const features = document.find("features")) {
    std::erase_if(features->items(), [&](const Node& feature) {
      if (!feature.has("kind")) return false;
      const auto is_chosen = [&](const Node& each) { return kinds.parse(each) == chosen; };
      return std::ranges::count_if(input::Choices::parts(feature["kind"]), is_chosen) == 0;
    });
    for (Node& feature : features->items()) feature.erase("kind");
  }
  fill_in(document, kind);
  if (document.has("name")) document.set("name", fmt::format("{} ({})", name, kind));
  return document;
}

/// `load` gives the document that goes by `name`, which is parsed only if the name is near enough.
std::optional<Node> match(GrantKind what, const Words& typed, std::string_view name, const auto& load) {
  const Words known = telling_words(what, name);
  if (typed == known) return of_kind(load());
  if (typed.size() != known.size() + 1) return {};
  const auto [kind, rest] = std::ranges::mismatch(typed, known);
  if (!std::equal(kind + 1, typed.end(), rest)) return {};
  const Node& document = load();
  if (input::find_name(*kind, kinds_of(document))) return of_kind(document, *kind);
  if (telling_words(what, input::to_string(document["name"])) == typed) return of_kind(document);
  return {};
}

std::optional<Node> find_own(GrantKind what, const Words& typed, const Handbook& handbook) {
  for (const Node& own : handbook.grants[what]) {
    if (auto found = match(what, typed, input::to_string(own["name"]), [&]() -> const Node& { return own; }))
      return found;
  }
  return {};
}

std::optional<Node> find_by_words(GrantKind what, const Words& typed, const Handbook& handbook) {
  if (auto own = find_own(what, typed, handbook)) return own;
  const std::string_view folder = kGrantFolders[what];
  for (const Edition edition : {handbook.glossary.edition, Edition::of_2014}) {
    for (const std::string& name : input::builtin_names(folder_of(folder, edition))) {
      const auto load = [&]() -> const Node& { return *find_content(folder, name, edition); };
      if (auto found = match(what, typed, name, load)) return found;
    }
  }
  return {};
}

/// "dwarf" is the one subrace that is built in. A half-elf is no kind of elf.
std::optional<Node> find_subrace(std::string_view name) {
  const std::string last_word = "-" + input::canonical(name);
  for (const input::BuiltinFile& file : input::builtin_files("races")) {
    if (file.name.ends_with(last_word) && !file.name.starts_with("half-")) return file.parse();
  }
  return {};
}

/// "drow" is a kind of one race only.
std::optional<Node> find_lineage(std::string_view name, Edition edition) {
  std::vector<const Node*> races;
  for (const std::string& race : input::builtin_names(folder_of("races", edition))) {
    const Node* const document = find_content("races", race, edition);
    if (input::find_name(name, kinds_of(*document))) races.push_back(document);
  }
  if (races.size() != 1) return {};
  const Words kinds = kinds_of(*races.front());
  return of_kind(*races.front(), kinds[*input::find_name(name, kinds)]);
}

/// The item whose name is `typed` once the weapon or armor in `part` of it is dropped, or put in a word.
std::optional<Node> find_made_of(const Words& typed, std::span<const std::string> part,
                                 const Handbook& handbook) {
  const std::string base = fmt::format("{}", fmt::join(part, " "));
  for (const auto& [key, place] : {std::pair{"weapons", "weapon"}, {"armor", "armor"}}) {
    Gear gear;
    if (input::Problems wrong; !input::read(Node::table({{key, base}}), gear, wrong, {{"level", 1}}))
      continue;
    Words rest = typed;
    const auto first = rest.begin() + (part.data() - typed.data());
    const auto gap = rest.erase(first, first + std::ssize(part));
    std::optional<Node> item = find_by_words(GrantKind::item, rest, handbook);
    rest.insert(gap, place);
    if (!item) item = find_by_words(GrantKind::item, rest, handbook);
    if (!item || (*item)["place"] != Node(place)) continue;
    Node carried = (*item)["gear"];
    carried.set(key, base);
    item->set("gear", std::move(carried));
    return item;
  }
  return {};
}

/// "+1 longsword", "flame tongue greatsword", "adamantine half plate".
std::optional<Node> find_armament(const Words& typed, const Handbook& handbook) {
  if (typed.size() > kMostWordsInAName) return {};
  for (std::size_t length = typed.size() - 1; length > 0; --length) {
    for (std::size_t first = 0; first + length <= typed.size(); ++first) {
      if (auto item = find_made_of(typed, std::span(typed).subspan(first, length), handbook)) return item;
    }
  }
  return {};
}

[[noreturn]] void refuse_name(GrantKind what, const std::string& name, const Handbook& handbook) {
  const std::string_view folder = kGrantFolders[what];
  Words known = content_names(folder, handbook.glossary.edition);
  for (const Node& own : handbook.grants[what]) known.push_back(input::to_string(own["name"]));
  if (is_built_in(what, name))
    throw BadInput(fmt::format("the {} {} is of the 2024 rules only", name_of(what), input::in_quotes(name)));

  if (input::fold(name).find("healing") != std::string::npos &&
      input::fold(name).find("potion") != std::string::npos)
    throw BadInput(input::in_quotes(name) + " is counted under `potions`");

  const std::string cause = fmt::format("unknown {} {}", name_of(what), input::in_quotes(name));
  Words brief;
  for (const std::string& each : known)
    brief.push_back(fmt::format("{}", fmt::join(telling_words(what, each), " ")));
  std::string nearest = input::nearest(name, known);
  if (nearest.empty()) nearest = input::nearest(name, brief);
  if (!nearest.empty()) throw BadInput(input::Problem{{}, cause, nearest});
  throw BadInput(
      fmt::format("{0}; `respite list {1}` has those of the SRD, and [[{1}]] takes your own", cause, folder));
}

}  // namespace

Words telling_words(GrantKind what, std::string_view name) {
  std::string text;
  for (const char letter : input::canonical(name)) {
    if (letter == '+') text += '-';
    if (letter != '\'')
      text += std::string_view("(),:").find(letter) == std::string_view::npos ? letter : '-';
  }
  Words words;
  for (const std::string_view word : input::split(text, '-')) {
    const bool title = what == GrantKind::subclass && std::ranges::count(kSubclassTitles, word) > 0;
    if (!word.empty() && word != "of" && word != "the" && !title) words.emplace_back(word);
  }
  return words.empty() ? Words{text} : words;
}

Words kinds_of(const Node& document) {
  Words kinds;
  if (!document.has("kinds")) return kinds;
  for (const Node& kind : input::Choices::parts(document["kinds"])) kinds.push_back(input::to_string(kind));
  return kinds;
}

Node sample_of(Node document) {
  const Words kinds = kinds_of(document);
  if (!kinds.empty() && !document.has("kind")) document.set("kind", kinds.front());
  return document;
}

std::optional<Node> find_grant(GrantKind what, std::string_view name, const Handbook& handbook) {
  const Words typed = telling_words(what, name);
  std::optional<Node> found = find_by_words(what, typed, handbook);
  if (!found && what == GrantKind::race) found = find_subrace(name);
  if (!found && what == GrantKind::race) found = find_lineage(name, handbook.glossary.edition);
  if (!found && what == GrantKind::item) found = find_armament(typed, handbook);
  return found;
}

bool is_built_in(GrantKind what, std::string_view name) {
  bool found = true;  // Even if it lacks its kind.
  input::Problems().attempt(
      {}, [&] { found = find_grant(what, name, {.glossary = {.edition = Edition::of_2024}}).has_value(); });
  return found;
}

Grant read_grant(GrantKind what, const Node& named, const Sheet& sheet) {
  std::optional<Node> document =
      named.is_table() ? of_kind(named) : find_grant(what, named.text(), sheet.handbook);
  if (!document && named.text().find('.') == std::string::npos)
    refuse_name(what, named.text(), sheet.handbook);
  if (!document)
    document = of_kind(input::load_document(kGrantFolders[what], named.text(), name_of(what), named.place()));
  Grant grant{.named_at = named.place()};
  input::read(*document, grant, sheet.problems, {}, grant_form(what));
  return grant;
}

Node grant_schema(GrantKind what) {
  return input::schema_of<Grant>(fmt::format("Respite {}", name_of(what)), grant_form(what));
}

}  // namespace respite::content
