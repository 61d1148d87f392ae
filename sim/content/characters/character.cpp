#include "sim/content/characters/character.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/characters/origins.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr Integer kScore{1, 30};
constexpr Integer kBonus{-100, 100};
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

void append(LeftOut& left_out, const LeftOut& more) {
  std::ranges::copy(more.major, std::back_inserter(left_out.major));
  std::ranges::copy(more.minor, std::back_inserter(left_out.minor));
}

/// Reads an entry and builds as it goes, since each step needs the figures of the one before. For the schema
/// it runs with no class or race, which leaves nothing to build.
class Builder {
 public:
  Builder(const Handbook& handbook, input::Problems& problems, std::optional<int> risen_to)
      : sheet_{handbook, problems}, risen_to_(risen_to) {}

  void describe_entry(Fields& fields) {
    describe_level(fields);
    describe_origins(fields);
    describe_gear(fields);
    describe_scores(fields);
    describe_hit_points(fields);
    describe_figures(fields);
    add_features(fields);
    describe_spells(fields);
    add_supplies(gear_, sheet_);
    describe_features(fields, profile(), sheet_.handbook.glossary);
    describe(fields, sheet_.character.left_out);
  }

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
  void check_without();
  void describe_gear(Fields& fields);
  void describe_scores(Fields& fields);
  void describe_hit_points(Fields& fields);
  void describe_figures(Fields& fields);
  void add_features(const Fields& fields);
  void describe_spells(Fields& fields);
  void add_granted_spells(const std::vector<Feature>& features, bool slotless);
  void add_class_spells(const std::optional<std::vector<SpellChoice>>& written,
                        const std::vector<SpellChoice>& added);

  Sheet sheet_;
  std::optional<int> risen_to_;
  int written_level_ = 1;
  std::optional<HitDice> written_dice_;
  std::optional<CharacterClass> class_;
  Race race_;
  Gear gear_;
  std::vector<Feature> racial_features_;
  std::vector<Feature> class_features_;
};

void Builder::describe_level(Fields& fields) {
  fields.ignore("count", "How many such members there are.");
  profile().edition = sheet_.handbook.glossary.edition;
  fields.optional("edition", profile().edition, "Whose classes and spells it has.", EditionForm{});
  fields.optional("hit_dice", written_dice_, R"(Mixed dice, one for each level: "3d10 + 2d8".)",
                  input::Parsed{parse_hit_dice});
  if (written_dice_) written_level_ = written_dice_->total();
  fields.optional("level", written_level_, "The character level.", Integer{1, kMaxLevel});
  if (fields.has("class") && !fields.has("level") && !fields.has("hit_dice"))
    fields.problem("", "a character with a class needs a level");
  if (written_dice_ && written_dice_->total() != written_level_) {
    fields.problem("hit_dice",
                   fmt::format("there are {} dice at level {}", written_dice_->total(), written_level_));
  }

  profile().level = risen_to_.value_or(written_level_);
  fields.define("level", profile().level);
  fields.define("prof", proficiency_bonus(profile().level));
  sheet_.variables = fields.variables();
}

void Builder::describe_origins(Fields& fields) {
  const auto parse_class = [&](const Node& name) {
    CharacterClass character_class{.gear = adventurers_gear(sheet_)};
    input::read(class_document(name.text(), sheet_.handbook, name.place()), character_class, sheet_.problems,
                sheet_.variables);
    return character_class;
  };
  const auto parse_race = [&](const Node& node) {
    Race race;
    input::read(node.is_table() ? node : race_document(node.text(), node.place()), race, sheet_.problems);
    return race;
  };
  fields.optional("class", class_, "A class by name, or a file.", input::Parsed{parse_class});
  fields.optional("race", race_, "A race by name, a file or a table.", input::Parsed{parse_race});
  if (class_ && !fields.has("race")) race_ = parse_race("human");
  fields.optional("without", sheet_.without, "Features and spells to take away.");
  if (class_ || !fields.has("class")) check_without();

  profile().name = class_ ? class_->name : "Character";
  profile().size = race_.size;
  fields.optional("name", profile().name, "What it is called.");
  fields.optional("size", profile().size, "Its size.");
  fields.optional("type", profile().type, "The creature type.");
  append(sheet_.character.left_out, race_.left_out);
  if (!class_) return;
  profile().character_class = input::canonical(class_->name);
  append(sheet_.character.left_out, class_->left_out);
}

void Builder::check_without() {
  if (sheet_.without.empty()) return;
  std::vector<std::string> features;
  features.reserve(race_.features.size() + (class_ ? class_->features.size() : 0));
  for (const Node& table : race_.features) features.push_back(input::to_string(table["name"]));
  if (class_) {
    for (const Node& table : class_->features) features.push_back(input::to_string(table["name"]));
  }
  for (const auto& gone : sheet_.without) {
    const auto is_it = [&](const std::string& feature) { return input::same_name(feature, gone.value); };
    if (std::ranges::none_of(features, is_it) && find_spell(gone.value, sheet_.handbook.glossary) == nullptr)
      sheet_.problems.add(input::unknown("feature or spell", gone.value, features, gone.place));
  }
}

void Builder::describe_gear(Fields& fields) {
  if (class_) gear_ = class_->gear;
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

  racial_features_ = gained_features(race_.features, {}, sheet_);
  if (class_) class_features_ = gained_features(class_->features, class_->ability, sheet_);
}

void Builder::describe_scores(Fields& fields) {
  AbilityNumbers& scores = profile().scores;
  if (class_) {
    scores = standard_scores(*class_, profile().level, increases_of(racial_features_, sheet_),
                             race_.free_increases);
    const AbilityNumbers increases = increases_of(class_features_, sheet_);
    for (const Ability ability : values_of<Ability>)
      scores[ability] = std::clamp<int>(scores[ability] + increases[ability], kScore.min, kScore.max);
  }
  fields.optional("scores", scores, "Final ability scores, all six or by name.", ScoresForm{kScore});
  const Node& written = fields.node()["scores"];
  if (fields.has("con") && (written.is_list() || written.has("con") || written.has("constitution")))
    fields.problem("con", "is given in scores too");
  fields.optional("con", scores[Ability::constitution], "The Constitution score.", kScore);
  sheet_.define_modifiers();

  for (const Feature& feature : racial_features_) add_bonuses(feature, sheet_);
  for (const Feature& feature : class_features_) add_bonuses(feature, sheet_);
}

void Builder::describe_hit_points(Fields& fields) {
  int die = class_ ? class_->hit_die : written_dice_ ? largest_die(*written_dice_) : 8;
  fields.optional("hit_die", die, R"(Such as "d10": one for each level.)", input::Parsed{parse_hit_die});
  if (fields.has("hit_die") && fields.has("hit_dice")) fields.problem("hit_dice", "cannot go with hit_die");
  const bool has_dice = fields.has("hit_die") || fields.has("hit_dice");
  if (!fields.has("class") && !has_dice)
    fields.problem("", "a character needs a class, or else hit_die, hp and ac");

  HitDice& dice = profile().hit_dice;
  if (written_dice_ && written_dice_->total() <= profile().level) dice = *written_dice_;
  dice.counts.at(hit_die_position(die)) += profile().level - dice.total();

  const int con = modifier_of(Ability::constitution);
  const auto per_level = [&](int sides) { return std::max(1, sides / 2 + 1 + con); };
  const int first_die = dice.counts.at(hit_die_position(die)) > 0 ? die : largest_die(dice);
  int hp = std::max(1, first_die + con) - per_level(first_die) + sheet_.bonuses.hp;
  for (std::size_t i = 0; i < dice.counts.size(); ++i)
    hp += dice.counts.at(i) * per_level(HitDice::kSides.at(i));

  if (fields.optional("hp", hp, "The hit point maximum.", Integer{1, kMaxHitPoints}) &&
      !uses_level(fields.node()["hp"]))
    hp += (profile().level - written_level_) * (per_level(die) + sheet_.bonuses.hp / profile().level);
  profile().hp = std::clamp(hp, 1, kMaxHitPoints);

  if (fields.has("class") || !has_dice) return;
  if (!fields.has("hp")) fields.problem("", "a character with no class needs hp");
  if (!fields.has("ac") && !fields.has("armor")) fields.problem("", "a character with no class needs ac");
}

void Builder::describe_figures(Fields& fields) {
  Profile& figures = profile();
  const Bonuses& bonuses = sheet_.bonuses;
  const Abilities saves = bonuses.saves | (class_ ? class_->saves : Abilities{});
  const EnumSet<Skill> skills = class_ ? class_->skills : EnumSet<Skill>{};
  const auto bonus = [&](Ability ability, bool proficient) {
    return modifier_of(ability) + (proficient ? proficiency_bonus(figures.level) : 0);
  };
  for (const Ability ability : values_of<Ability>)
    figures.saves[ability] = bonus(ability, saves.has(ability));
  figures.ac = armor_class(gear_, sheet_);
  figures.initiative = modifier_of(Ability::dexterity) + bonuses.initiative;
  figures.speed = std::max(figures.speed + bonuses.speed, 0);
  figures.death_save = bonuses.death_save;
  figures.proficient_in_medicine = skills.has(Skill::medicine);
  figures.medicine = bonus(Ability::wisdom, figures.proficient_in_medicine);
  figures.escape = std::max(bonus(Ability::strength, skills.has(Skill::athletics)),
                            bonus(Ability::dexterity, skills.has(Skill::acrobatics)));

  fields.optional("ac", figures.ac, "Armor class, with everything that lasts all day.", Integer{0, 100});
  fields.optional("saves", figures.saves, "Whole bonuses on saving throws.", ScoresForm{kBonus});
  fields.optional("initiative", figures.initiative, "The whole bonus.", kBonus);
  fields.optional("escape", figures.escape, "The better of Athletics and Acrobatics.", kBonus);
  fields.optional("medicine", figures.medicine, "The whole bonus on Wisdom (Medicine).", kBonus);
  const bool bare = gear_.armor.weight == ArmorWeight::none && bonuses.unarmored_ac == 0;
  sheet_.variables.set("needs_armor", bare && !fields.has("ac") ? 1 : 0);
}

void Builder::add_features(const Fields& fields) {
  if (class_ && class_->magic.has("slots")) {
    // A wrong name is reported when the rest of the table is read.
    Progression progression{};
    if (input::Problems later; input::read(class_->magic["slots"], progression, later))
      add_slots(progression, profile());
  }

  // For the features that make one more attack: `makes = "weapon"`.
  const int strength = modifier_of(Ability::strength);
  Strike in_hand{.name = "Unarmed strike",
                 .rolls_to_hit = true,
                 .to_hit = strength + proficiency_bonus(profile().level),
                 .damage = {{.bonus = 1 + strength}, DamageType::bludgeoning}};
  if (!gear_.weapons.empty()) in_hand = weapon_strike(gear_, 0, sheet_);
  profile().actions.push_back({.name = std::string(kWeaponInHand), .strikes = {in_hand}});
  if (!fields.has("attacks") || fields.has("weapons")) add_weapon_attacks(gear_, sheet_);
  for (Feature& feature : class_features_) add_abilities(feature, sheet_);
  for (Feature& feature : racial_features_) add_abilities(feature, sheet_);
  std::erase_if(profile().actions, [](const Action& action) { return action.name == kWeaponInHand; });

  if (sheet_.bonuses.critical_dice == 0) return;
  profile().traits |= Trait::brutal_critical;
  profile().trait_amounts[Trait::brutal_critical] += static_cast<std::int16_t>(sheet_.bonuses.critical_dice);
}

void Builder::describe_spells(Fields& fields) {
  std::optional<std::vector<SpellChoice>> written;
  std::vector<SpellChoice> added;
  const auto with_commas = [](const Node& node, Fields& outer) {
    std::vector<SpellChoice> choices;
    outer.read(node.is_text() ? Node::list(input::Choices::parts(node)) : node, choices);
    return choices;
  };
  const input::Parsed spell_list{with_commas, fields.reading() ? Node() : Fields().schema(added)};
  fields.optional("spells", written, "Replaces the spells that the class prepares.", spell_list);
  fields.optional("add_spells", added, "Spells besides those.", spell_list);

  // Castings that take no slot come last, so that a spell can be both prepared and granted in that way.
  const bool casts = class_ && class_->ability && !class_->magic.is_nothing();
  add_granted_spells(class_features_, false);
  add_granted_spells(racial_features_, false);
  if (casts) add_class_spells(written, added);
  add_granted_spells(class_features_, true);
  add_granted_spells(racial_features_, true);

  if (casts || (fields.has("class") && !class_)) return;
  constexpr std::string_view kCause = "needs a class that casts; other characters take a spellcasting table";
  if (written && !written->empty()) fields.problem("spells", kCause);
  if (!added.empty()) fields.problem("add_spells", kCause);
}

void Builder::add_granted_spells(const std::vector<Feature>& features, bool slotless) {
  for (const Feature& feature : features) {
    for (const SpellChoice& choice : feature.spells) {
      if (!feature.ability) {
        sheet_.problems.add(choice.place, "a feature with spells needs an ability");
      } else if (slotless == (choice.at_will || choice.uses)) {
        Scribe{sheet_, gear_, *feature.ability}.add(choice);
      }
    }
  }
}

void Builder::add_class_spells(const std::optional<std::vector<SpellChoice>>& written,
                               const std::vector<SpellChoice>& added) {
  Magic magic;
  input::read(class_->magic, magic, sheet_.problems, relying_on(*class_->ability, sheet_));
  const Scribe scribe{sheet_, gear_, *class_->ability};
  const auto is_cantrip = [&](const SpellChoice& choice) {
    const Node* const spell = find_spell(choice.name, sheet_.handbook.glossary);
    return spell != nullptr && (*spell)["level"] == Node(0);
  };
  if (!written || std::ranges::none_of(*written, is_cantrip)) {
    for (const SpellChoice& cantrip : magic.cantrips) scribe.add(cantrip);
  }
  scribe.add_written(added);
  if (written) {
    scribe.add_written(*written);
  } else {
    scribe.prepare(magic);
  }
  scribe.hold_in_reserve(magic.at_need);
}

}  // namespace

Character build_character(const Node& entry, const Handbook& handbook, input::Problems& problems,
                          std::optional<int> level) {
  Handbook own = handbook;
  own.glossary.edition = edition_of(entry, handbook.glossary.edition);
  Builder builder(own, problems, level);
  const input::Table form{[](Fields& keys, Builder& building) { building.describe_entry(keys); }};
  return input::read(entry, builder, problems, {}, form) ? std::move(builder).finish() : Character{};
}

void check_classes(const Handbook& handbook, input::Problems& problems) {
  for (const Node& own : handbook.classes) {
    CharacterClass character_class;
    if (!input::read(own, character_class, problems, {{"level", 1}, {"prof", 2}})) continue;
    const std::size_t before = problems.count();
    for (int level = 1; level <= kMaxLevel && problems.count() == before; ++level)
      build_character(Node::table({{"class", own["name"]}, {"level", level}}), handbook, problems);
  }
}

Node party_entry_schema() {
  const Handbook handbook;
  input::Problems problems;
  Builder builder(handbook, problems, {});
  return input::titled_schema("Respite party entry",
                              Fields().table_schema([&](Fields& keys) { builder.describe_entry(keys); }));
}

Node class_schema() { return input::schema_of<CharacterClass>("Respite class"); }

}  // namespace respite::content
