#include "sim/content/characters/character.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/characters/build.hpp"
#include "sim/content/characters/spell_list.hpp"
#include "sim/content/creature_reader.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr Integer kScore{1, 30};
constexpr std::string_view kWeaponInHand = "Weapon";

HitDice parse_hit_dice(const Node& node) {
  HitDice dice;
  for (const Roll roll : input::parse_rolls(input::to_string(node))) {
    if (roll.bonus != 0 || roll.count < 1 || dice.total() + roll.count > kMaxLevel)
      node.refuse(R"(1 to 20 dice, such as "3d10 + 2d8")");
    dice.counts.at(hit_die_position(roll.sides)) += roll.count;
  }
  return dice;
}

int largest_die(const HitDice& dice) {
  int sides = 0;
  for (std::size_t i = 0; i < dice.counts.size(); ++i) {
    if (dice.counts.at(i) > 0) sides = HitDice::kSides.at(i);
  }
  return sides;
}

bool uses_level(const Node& number) {
  return number.is_text() && input::fold(number.text()).find("level") != std::string::npos;
}

/// Reads an entry and builds as it goes, since each step needs the figures of the one before. For the schema
/// it runs with no class or race, which leaves nothing to build.
class Builder {
 public:
  Builder(const Handbook& handbook, input::Problems& problems, std::optional<int> risen_to,
          std::size_t pool_limit = kMaxPools)
      : sheet_{.handbook = handbook, .problems = problems, .pool_limit = pool_limit}, risen_to_(risen_to) {}

  void describe_entry(Fields& fields) {
    describe_level(fields);
    describe_origins(fields);
    describe_gear(fields);
    describe_scores(fields);
    describe_hit_points(fields);
    describe_figures(fields);
    add_features(fields);
    describe_spells(fields, build_.classes(), features_, gear_, sheet_);
    add_supplies(gear_, sheet_);
    describe_features(fields, profile(), sheet_.handbook.glossary);
    describe(fields, sheet_.character.left_out);
  }

  [[nodiscard]] bool is_full() const { return sheet_.profile.pools.size() == kMaxPools; }

  Character finish() && {
    sheet_.character.gear = inventory(gear_);
    sheet_.character.profile = prepare(std::move(sheet_.profile));
    return std::move(sheet_.character);
  }

 private:
  Profile& profile() { return sheet_.profile; }
  int modifier_of(Ability ability) { return modifier(profile().scores[ability]); }

  void describe_level(Fields& fields);
  void describe_origins(Fields& fields);
  void describe_gear(Fields& fields);
  void describe_scores(Fields& fields);
  HitDice class_dice(int level) const;
  void describe_hit_points(Fields& fields);
  void describe_figures(Fields& fields);
  void add_features(const Fields& fields);

  Sheet sheet_;
  std::optional<int> risen_to_;
  int written_level_ = 0;
  std::optional<HitDice> written_dice_;
  std::vector<ClassLevels> classes_;
  Build build_;
  Gear gear_;
  std::vector<Feature> features_;
};

void Builder::describe_level(Fields& fields) {
  fields.ignore("count", "How many such members there are.");
  profile().edition = sheet_.handbook.glossary.edition;
  fields.optional("edition", profile().edition, "Whose classes and spells it has.", EditionForm{});
  fields.optional("hit_dice", written_dice_, R"(Mixed dice, one for each level: "3d10 + 2d8".)",
                  input::Parsed{parse_hit_dice});
  const auto parse = [&](const Node& text) {
    const bool own = own_class(text.text(), sheet_.handbook) != nullptr;
    if (!own) written_level_ = level_by_classes(fields.node()).value_or(0);
    return own ? std::vector<ClassLevels>{{text.text()}} : parse_classes(text.text());
  };
  fields.optional("class", classes_, R"(A class by name or a file, or several: "paladin 3 / warlock 2".)",
                  input::Parsed{parse});
  if (written_dice_ && written_level_ == 0) written_level_ = written_dice_->total();
  fields.optional("level", written_level_, "The character level.", Integer{1, kMaxLevel});
  if (!classes_.empty() && !fields.has("level") && written_level_ == 0)
    fields.problem("", "a character with a class needs a level");
  written_level_ = std::max(written_level_, 1);
  if (written_dice_ && written_dice_->total() != written_level_) {
    fields.problem("hit_dice",
                   fmt::format("there are {} dice at level {}", written_dice_->total(), written_level_));
  }

  profile().level = risen_to_.value_or(written_level_);
  fields.define("level", profile().level);
  fields.define("character_level", profile().level);
  fields.define("prof", proficiency_bonus(profile().level));
  sheet_.variables = fields.variables();
}

void Builder::describe_origins(Fields& fields) {
  build_.describe(fields, classes_, written_level_, sheet_);
  profile().name = build_.main_class() != nullptr ? build_.main_class()->name : "Character";
  profile().character_class = build_.label();
  profile().size = build_.size();
  fields.optional("name", profile().name, "What it is called.");
  fields.optional("size", profile().size, "Its size.");
  fields.optional("type", profile().type, "The creature type.");
}

void Builder::describe_gear(Fields& fields) {
  gear_ = build_.gear(sheet_);
  describe(fields, gear_);
  for (const auto& component : gear_.components) {
    sheet_.problems.attempt(component.place, [&] {
      if (!spell_named(component.name, sheet_.handbook.glossary).has("component"))
        throw input::BadInput(input::in_quotes(component.name) + " consumes no costly component");
    });
  }
  profile().rank = gear_.rank;
  profile().heavy_armor = gear_.armor.weight == ArmorWeight::heavy;
  profile().metal_armor = gear_.armor.metal;
  define_gear(gear_, sheet_);
  features_ = build_.features(fields.has("scores"), sheet_);
}

void Builder::describe_scores(Fields& fields) {
  AbilityNumbers& scores = profile().scores;
  const Calling* const main_class = build_.main_class();
  if (main_class != nullptr) scores = build_.scores(features_);
  fields.optional("scores", scores, "Final ability scores, all six or by name.", ScoresForm{kScore});
  const Node& written = fields.node()["scores"];
  if (fields.has("con") && (written.is_list() || written.has("con") || written.has("constitution")))
    fields.problem("con", "is given in scores too");
  fields.optional("con", scores[Ability::constitution], "The Constitution score.", kScore);
  build_.check_prerequisites(fields.place("class"), sheet_);
  for (const Feature& feature : features_) {
    for (const Ability ability : values_of<Ability>)
      scores[ability] = std::max(scores[ability], feature.sets[ability]);
  }
  sheet_.define_modifiers();

  const Ability best_of_mind = std::max({Ability::intelligence, Ability::wisdom, Ability::charisma},
                                        [&](Ability a, Ability b) { return scores[a] < scores[b]; });
  const bool casts = main_class != nullptr && main_class->casts();
  for (Feature& feature : features_) {
    if (feature.from && !feature.ability) feature.ability = casts ? main_class->ability : best_of_mind;
  }
  add_bonuses(features_, sheet_);
}

HitDice Builder::class_dice(int level) const {
  HitDice dice;
  const std::vector<int> levels = levels_at(classes_, level);
  for (std::size_t i = 0; i < build_.classes().size(); ++i)
    dice.counts.at(hit_die_position(build_.classes()[i].hit_die)) += levels[i];
  return dice;
}

void Builder::describe_hit_points(Fields& fields) {
  int die = written_dice_ ? largest_die(*written_dice_) : 8;
  if (!build_.classes().empty()) die = build_.classes().front().hit_die;
  fields.optional("hit_die", die, R"(Such as "d10": one for each level.)", input::Parsed{parse_hit_die});
  if (fields.has("hit_die") && fields.has("hit_dice")) fields.problem("hit_dice", "cannot go with hit_die");
  const bool has_dice = fields.has("hit_die") || fields.has("hit_dice");
  if (!fields.has("class") && !has_dice)
    fields.problem("", "a character needs a class, or else hit_die, hp and ac");

  const int con = modifier_of(Ability::constitution);
  const auto per_level = [&](int sides) { return std::max(1, sides / 2 + 1 + con); };
  const auto dice_at = [&](int level) {
    HitDice dice = has_dice ? HitDice{} : class_dice(level);
    if (written_dice_ && written_dice_->total() <= level) dice = *written_dice_;
    dice.counts.at(hit_die_position(die)) += level - dice.total();
    return dice;
  };
  const auto hp_of = [&](const HitDice& dice) {
    int hp = 0;
    for (std::size_t i = 0; i < dice.counts.size(); ++i)
      hp += dice.counts.at(i) * per_level(HitDice::kSides.at(i));
    return hp;
  };
  const HitDice& dice = profile().hit_dice = dice_at(profile().level);
  const int first_die = dice.counts.at(hit_die_position(die)) > 0 ? die : largest_die(dice);
  int hp = std::max(1, first_die + con) - per_level(first_die) + sheet_.bonuses.hp + hp_of(dice);

  if (fields.optional("hp", hp, "The hit point maximum.", Integer{1, kMaxHitPoints}) &&
      !uses_level(fields.node()["hp"])) {
    hp += hp_of(dice) - hp_of(dice_at(written_level_)) +
          (profile().level - written_level_) * (sheet_.bonuses.hp / profile().level);
  }
  profile().hp = std::clamp(hp, 1, kMaxHitPoints);

  if (fields.has("class") || !has_dice) return;
  if (!fields.has("hp")) fields.problem("", "a character with no class needs hp");
  if (!fields.has("ac") && !fields.has("armor")) fields.problem("", "a character with no class needs ac");
}

void Builder::describe_figures(Fields& fields) {
  Profile& figures = profile();
  const Bonuses& bonuses = sheet_.bonuses;
  const Calling* const first = build_.classes().empty() ? nullptr : build_.classes().data();
  const Abilities saves = bonuses.saves | (first != nullptr ? first->saves : Abilities{});
  const EnumSet<Skill> skills = bonuses.skills | (first != nullptr ? first->skills : EnumSet<Skill>{});
  const auto bonus = [&](Ability ability, bool proficient) {
    return modifier_of(ability) + (proficient ? proficiency_bonus(figures.level) : 0);
  };
  for (const Ability ability : values_of<Ability>)
    figures.saves[ability] = bonus(ability, saves.has(ability)) + bonuses.all_saves;
  figures.ac = armor_class(gear_, sheet_);
  figures.initiative = modifier_of(Ability::dexterity) + bonuses.initiative + bonuses.checks;
  figures.speed = std::max(figures.speed + bonuses.speed, 0);
  figures.death_save = bonuses.death_save + bonuses.all_saves;
  figures.least_death_save = bonuses.least_death_save;
  figures.hit_die_times = bonuses.hit_die_times;
  figures.regeneration_die = bonuses.regeneration_die;
  figures.proficient_in_medicine = skills.has(Skill::medicine);
  figures.medicine = bonus(Ability::wisdom, figures.proficient_in_medicine) + bonuses.checks;
  figures.escape = std::max(bonus(Ability::strength, skills.has(Skill::athletics)),
                            bonus(Ability::dexterity, skills.has(Skill::acrobatics))) +
                   bonuses.checks;

  fields.optional("ac", figures.ac, "Armor class, with everything that lasts all day.", Integer{0, 100});
  fields.optional("saves", figures.saves, "Whole bonuses on saving throws.", ScoresForm{kBonus});
  fields.optional("initiative", figures.initiative, "The whole bonus.", kBonus);
  fields.optional("escape", figures.escape, "The better of Athletics and Acrobatics.", kBonus);
  fields.optional("medicine", figures.medicine, "The whole bonus on Wisdom (Medicine).", kBonus);
  const bool bare = gear_.armor.weight == ArmorWeight::none && bonuses.unarmored_ac == 0;
  sheet_.variables.set("needs_armor", bare && !fields.has("ac") ? 1 : 0);
}

void Builder::add_features(const Fields& fields) {
  std::vector<Casting> castings;
  std::ranges::transform(build_.classes(), std::back_inserter(castings), &Calling::casting);
  add_slots(castings, profile());
  int slot_levels = 0;
  int top_slot = 0;
  for (int slot = 1; slot <= kMaxSpellLevel; ++slot) {
    slot_levels += slot * profile().pools[slot].uses;
    if (profile().pools[slot].uses > 0) top_slot = slot;
  }
  sheet_.variables.set("slot_levels", slot_levels);
  sheet_.variables.set("top_slot", top_slot);
  sheet_.variables.set("attacks", 1 + sheet_.bonuses.attacks);

  // For the features that make one more attack: `makes = "weapon"`.
  const int strength = modifier_of(Ability::strength);
  Strike in_hand{.name = "Unarmed strike",
                 .rolls_to_hit = true,
                 .to_hit = strength + proficiency_bonus(profile().level),
                 .damage = {{.bonus = 1 + strength}, DamageType::bludgeoning}};
  if (!gear_.weapons.empty()) in_hand = weapon_strike(gear_, 0, sheet_);
  profile().actions.push_back({.name = std::string(kWeaponInHand), .strikes = {in_hand}});
  if (!fields.has("attacks") || fields.has("weapons")) add_weapon_attacks(gear_, sheet_);
  add_abilities(features_, sheet_);
  for (Action& action : profile().actions) {
    for (Strike& strike : action.strikes) {
      if (strike.name == in_hand.name && !strike.once_a_turn && action.name != "Off hand")
        std::ranges::copy(sheet_.weapon_effects, std::back_inserter(strike.effects));
    }
  }
  std::erase_if(profile().actions, [](const Action& action) { return action.name == kWeaponInHand; });

  if (sheet_.bonuses.critical_dice == 0) return;
  profile().traits |= Trait::brutal_critical;
  profile().trait_amounts[Trait::brutal_critical] += static_cast<std::int16_t>(sheet_.bonuses.critical_dice);
}

}  // namespace

Character build_character(const Node& entry, const Handbook& handbook, input::Problems& problems,
                          std::optional<int> level) {
  Handbook own = handbook;
  own.glossary.edition = edition_of(entry, handbook.glossary.edition);
  const input::Table form{[](Fields& keys, Builder& building) { building.describe_entry(keys); }};
  // One who runs out of pools is built again with fewer of its least wanted spells.
  for (std::size_t limit = kMaxPools;; --limit) {
    input::Problems found;
    Builder builder(own, found, level, limit);
    const bool built = input::read(entry, builder, found, {}, form);
    if (!built && builder.is_full() && limit > kFirstFeaturePool) continue;
    for (const input::Problem& error : found.errors()) problems.add(error);
    for (const input::Problem& warning : found.warnings()) problems.warn(warning.place, warning.cause);
    return built ? std::move(builder).finish() : Character{};
  }
}

Node party_entry_schema() {
  const Handbook handbook;
  input::Problems problems;
  Builder builder(handbook, problems, {});
  return input::titled_schema("Respite party entry",
                              Fields().table_schema([&](Fields& keys) { builder.describe_entry(keys); }));
}

}  // namespace respite::content
