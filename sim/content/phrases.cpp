#include "sim/content/phrases.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Node;
using input::Variables;

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_";
constexpr int kRoundsInMinute = 10;

std::string phrase_of(const Node& node) {
  if (!node.is_text() && !node.is_number()) node.refuse("text");
  return input::fold(input::trim(input::to_string(node)));
}

int whole_number(std::string_view formula, const Variables& variables, int least, int most) {
  return static_cast<int>(input::Integer{least, most}.parse(Node(input::trim(formula)), variables));
}

/// Takes the first whole word of `text` that `wanted` accepts, and leaves what stood around it.
template <class Wanted>
std::string take_word(std::string& text, const Wanted& wanted) {
  for (std::size_t start = text.find_first_of(kLetters); start != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kLetters, start), text.size());
    if (std::string word = text.substr(start, end - start); wanted(word)) {
      text.erase(start, end - start);
      return word;
    }
    start = text.find_first_of(kLetters, end);
  }
  return {};
}

std::optional<DamageType> damage_type_named(std::string_view word) {
  const auto found = std::ranges::find(names_of<DamageType>, word);
  if (found == names_of<DamageType>.end()) return std::nullopt;
  return static_cast<DamageType>(found - names_of<DamageType>.begin());
}

std::optional<Ability> ability_named(std::string_view word) {
  for (const Ability ability : values_of<Ability>) {
    if (word == name_of(ability) || word == abbreviation(ability)) return ability;
  }
  return std::nullopt;
}

void add_damage(std::vector<Damage>& parts, std::string_view formula, DamageType type,
                const Variables& variables) {
  for (const Roll roll : input::parse_rolls(formula, variables)) parts.push_back({roll, type});
}

std::string_view without_joiner(std::string_view text) {
  for (const std::string_view joiner : {"damage ", "damage,", ",", "+", "plus ", "and "}) {
    text = input::trim(text);
    if (text.starts_with(joiner)) text.remove_prefix(joiner.size());
  }
  return input::trim(text);
}

// Each damage type closes a part, so that "plus", "+" and commas all join parts, and may be in formulas too.
void add_damage(std::vector<Damage>& parts, std::string_view text, const Variables& variables) {
  std::size_t part = 0;
  for (std::size_t start = text.find_first_of(kLetters); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kLetters, start), text.size());
    if (const auto type = damage_type_named(text.substr(start, end - start))) {
      add_damage(parts, without_joiner(text.substr(part, start - part)), *type, variables);
      part = end;
    }
    start = text.find_first_of(kLetters, end);
  }
  const std::string_view rest = input::trim(text.substr(part));
  if (part > 0 && (rest.empty() || rest == "damage")) return;
  const auto [formula, label] = input::split_label(without_joiner(rest));
  add_damage(parts, formula, label.empty() ? DamageType::untyped : input::choose<DamageType>(label),
             variables);
}

struct Shape {
  std::string_view name;
  int feet_per_target;
};
constexpr std::array<Shape, 8> kShapes{{{"cone", 10},
                                        {"cube", 5},
                                        {"square", 5},
                                        {"sphere", 5},
                                        {"cylinder", 5},
                                        {"circle", 5},
                                        {"radius", 5},
                                        {"line", 30}}};

}  // namespace

std::string_view abbreviation(Ability ability) { return name_of(ability).substr(0, 3); }

Ability parse_ability(std::string_view text) {
  if (const auto ability = ability_named(input::fold(input::trim(text)))) return *ability;
  std::vector<std::string> known(names_of<Ability>.begin(), names_of<Ability>.end());
  for (const Ability ability : values_of<Ability>) known.emplace_back(abbreviation(ability));
  throw BadInput(input::unknown("ability", text, known));
}

std::vector<Damage> parse_damage(const Node& node, const Variables& variables) {
  constexpr std::size_t kMaxParts = 20;
  std::vector<Damage> parts;
  for (const Node& item : input::as_list(node, kMaxParts)) add_damage(parts, phrase_of(item), variables);
  if (parts.size() > kMaxParts) throw BadInput("damage may have at most 20 parts");
  return parts;
}

Save parse_save(const Node& node, const Variables& variables) {
  std::string text = phrase_of(node);
  Save save;
  save.half = !take_word(text, [](std::string_view word) { return word == "half"; }).empty();
  if (save.half && text.ends_with("()")) text.resize(text.size() - 2);
  text.erase(text.find_last_not_of(", ") + 1);

  // "dex 15" or "DC 15 dex". Only the first word can be the ability when the DC is a formula over abilities.
  const bool dc_first = text.starts_with("dc ") || text.find_first_of(input::kDigits) == 0;
  const std::size_t gap = dc_first ? text.rfind(' ') : text.find(' ');
  const std::string_view before = std::string_view(text).substr(0, gap);
  const std::string_view after = gap == std::string::npos ? "" : std::string_view(text).substr(gap);
  if (dc_first && after.empty()) node.refuse(R"(an ability and a DC, such as "dex 15 half")");
  save.ability = parse_ability(dc_first ? after : before);

  std::string_view dc = input::trim(dc_first ? before : after);
  if (dc.starts_with("dc ") && dc.find_first_of(input::kDigits) == 3) dc.remove_prefix(3);
  if (dc.empty() && variables.find("dc") == nullptr) node.refuse(R"(a DC too, as in "dex 15 half")");
  save.dc = whole_number(dc.empty() ? "dc" : dc, variables, 0, 100);
  return save;
}

Area parse_area(const Node& node, const Variables& variables) {
  std::string text = phrase_of(node);
  const auto shape_named = [](std::string_view word) {
    return std::ranges::find(kShapes, word, &Shape::name);
  };
  const auto is_shape = [&](std::string_view word) { return shape_named(word) != kShapes.end(); };
  const std::string shape = take_word(text, is_shape);
  if (shape.empty())
    node.refuse(R"(a cone, cube, square, sphere, cylinder, circle or line, such as "cone 30")");
  if (shape == "radius") take_word(text, is_shape);
  take_word(text, [](std::string_view word) { return word == "ft" || word == "foot" || word == "feet"; });
  text.erase(text.find_last_not_of(" .-") + 1);

  const int per_target = shape_named(shape)->feet_per_target;
  const int feet = whole_number(text, variables, 1, 100'000);
  return {std::min(kMaxFoes, (feet + per_target - 1) / per_target),
          shape == "cone" || shape == "line" ? std::optional(std::min(feet, kMaxFeet)) : std::nullopt};
}

Pool parse_recharge(const Node& node, const Variables& variables) {
  std::string face = phrase_of(node);
  if (face.ends_with("-6")) face.resize(face.size() - 2);
  return {.uses = 1, .recharge = Recharge::roll, .recharge_on = whole_number(face, variables, 1, 6)};
}

Pool parse_uses(const Node& node, const Variables& variables) {
  constexpr std::string_view kRecharge = "recharge ";
  constexpr std::array<std::string_view, 7> kPeriods{"day",   "long_rest", "short_rest", "fight",
                                                     "round", "ever",      "dawn"};
  constexpr std::array kRecharges{Recharge::long_rest, Recharge::long_rest, Recharge::short_rest,
                                  Recharge::fight,     Recharge::roll,      Recharge::never,
                                  Recharge::dawn};

  const std::string text = phrase_of(node);
  if (text.starts_with(kRecharge)) return parse_recharge(text.substr(kRecharge.size()), variables);
  const std::size_t slash = text.rfind('/');
  if (slash == std::string::npos) node.refuse(R"(uses and a period, such as "3/day" or "1/short rest")");
  Pool pool{.uses = whole_number(text.substr(0, slash), variables, 0, kMaxUses),
            .recharge = kRecharges.at(input::choose(input::trim(text.substr(slash + 1)), kPeriods))};
  if (pool.recharge == Recharge::roll) pool.recharge_on = 1;
  return pool;
}

Duration parse_lasts(const Node& node, const Variables& variables) {
  std::string text = phrase_of(node);
  if (!take_word(text, [](std::string_view word) { return word == "round" || word == "rounds"; }).empty())
    return {.rounds = whole_number(text, variables, 1, 10'000)};
  const int minutes = input::Duration{1, 30 * 24 * 60}.parse(node);
  return minutes == 1 ? Duration{.rounds = kRoundsInMinute} : Duration{.minutes = minutes};
}

DamageTypes parse_damage_types(const Node& node, const Variables& /*variables*/) {
  DamageTypes types;
  for (const Node& part : input::Choices::parts(node)) {
    if (part.is_text() && input::same_name(part.text(), "nonmagical")) {
      types |= kNonmagicalWeapons;
    } else {
      types |= input::choose<DamageType>(part);
    }
  }
  if (types.has(DamageType::untyped)) throw BadInput("untyped damage always takes its amount");
  return types;
}

Abilities parse_abilities(const Node& node, const Variables& /*variables*/) {
  Abilities abilities;
  for (const Node& part : input::Choices::parts(node)) abilities |= parse_ability(part.text());
  return abilities;
}

Drain parse_drain(const Node& node, const Variables& variables) {
  const std::string text = phrase_of(node);
  const auto [formula, label] = input::split_label(text);
  if (label.empty()) node.refuse(R"(dice and an ability, such as "1d4 str")");
  return {input::parse_roll(formula, variables), parse_ability(label)};
}

Node phrase_schema() {
  return input::list_schema(Node::table({{"type", Node::list({"string", "integer"})}}));
}

}  // namespace respite::content
