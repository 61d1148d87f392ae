#include "sim/content/characters/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Fields;
using input::in_quotes;
using input::Node;
using input::same_name;

constexpr int kMostAttuned = 3;
constexpr std::size_t kMostGrants = 50;
constexpr int kSubclassLevel2024 = 3;

void append(LeftOut& left_out, const LeftOut& more) {
  std::ranges::copy(more.major, std::back_inserter(left_out.major));
  std::ranges::copy(more.minor, std::back_inserter(left_out.minor));
}

/// A list, or one text with commas or strokes.
std::vector<Node> several(const Node& named) {
  if (named.is_nothing()) return {};
  if (named.is_table()) return {named};
  std::string text = named.is_text() ? named.text() : "";
  if (text.find('.') == std::string::npos) std::ranges::replace(text, '/', ',');
  std::vector<Node> parts =
      named.is_list() ? named.items() : input::Choices::parts(named.is_text() ? Node(text) : named);
  if (named.is_text()) std::ranges::for_each(parts, [&](Node& part) { part.set_place(named.place()); });
  if (parts.size() > kMostGrants)
    throw BadInput(named.place(), fmt::format("at most {} are taken", kMostGrants));
  return parts;
}

bool says_none(const Node& named) {
  return named == Node(false) || same_name(input::to_string(named), "none");
}

std::vector<Grant> read_grants(GrantKind what, const Node& named, const Sheet& sheet) {
  std::vector<Grant> grants;
  sheet.problems.attempt(named.place(), [&] {
    for (const Node& each : several(named)) {
      if (!says_none(each))
        sheet.problems.attempt(each.place(), [&] { grants.push_back(read_grant(what, each, sheet)); });
    }
  });
  return grants;
}

std::optional<Grant> read_one(GrantKind what, const Node& named, const Sheet& sheet) {
  std::optional<Grant> grant;
  if (!named.is_nothing() && !says_none(named))
    sheet.problems.attempt(named.place(), [&] { grant = read_grant(what, named, sheet); });
  return grant;
}

/// A user's class may have `subclass` as a mere label, for features that are among its own.
std::optional<Grant> usual_subclass(const Calling& calling, const Sheet& sheet) {
  const bool own = own_class(calling.name, sheet.handbook) != nullptr;
  if (own && !find_grant(GrantKind::subclass, input::to_string(calling.subclass), sheet.handbook)) return {};
  std::optional<Grant> subclass = read_one(GrantKind::subclass, calling.subclass, sheet);
  if (!subclass || !same_name(subclass->character_class, calling.name)) return {};
  std::erase_if(subclass->features, [&](const Node& feature) {
    const auto is_it = [&](const Node& other) { return other["name"] == feature["name"]; };
    return own && std::ranges::any_of(calling.features, is_it);
  });
  return subclass;
}

/// Those of the class and of its subclass, each in its own order, and together by level.
std::vector<Feature> class_features(const Calling& calling, Feature blank, Sheet& sheet) {
  blank.ability = calling.ability;
  blank.level = calling.level;
  if (calling.casts()) blank.highest_spell = highest_slot(calling.casting);
  std::vector<Feature> features = gained_features(calling.features, blank, sheet);
  append(sheet.character.left_out, calling.left_out);
  const bool too_soon = sheet.profile.edition == Edition::of_2024 && calling.level < kSubclassLevel2024;
  if (!calling.specialty || too_soon) return features;

  std::vector<Feature> special = gained_features(calling.specialty->features, blank, sheet);
  if (!special.empty()) sheet.character.choices.push_back(calling.specialty->name);
  append(sheet.character.left_out, calling.specialty->left_out);
  auto next = features.begin();
  for (Feature& feature : special) {
    next = std::find_if(next, features.end(),
                        [&](const Feature& other) { return other.gained_at > feature.gained_at; });
    next = features.insert(next, std::move(feature)) + 1;
  }
  return features;
}

/// A feat that a feature gives.
struct GivenFeat {
  Grant feat;
  bool is_a_choice = true;  ///< So a feat of its category that the entry names takes its place.
};

std::vector<GivenFeat> feats_given(const std::vector<Feature>& features, bool fixed_background,
                                   const Sheet& sheet) {
  std::vector<GivenFeat> given;
  for (const Feature& feature : features) {
    const bool fixed =
        feature.from == GrantKind::item || (feature.from == GrantKind::background && fixed_background);
    for (Grant& feat : read_grants(GrantKind::feat, feature.table["feats"], sheet)) {
      if (sheet.keeps(feat.name)) given.push_back({std::move(feat), !fixed});
    }
  }
  return given;
}

}  // namespace

void Build::describe(Fields& fields, const std::vector<ClassLevels>& classes, int first_level, Sheet& sheet) {
  EnumMap<GrantKind, Node> named;
  fields.optional("subclass", named[GrantKind::subclass],
                  R"(A name, a file, a table or "none"; one for each class.)");
  fields.optional("race", named[GrantKind::race], "A race by name, a file or a table.");
  fields.optional("species", named[GrantKind::race], "Another word for race.");
  fields.only_if(!fields.has("race"), {"species"}, "cannot go with race");
  background_written_ =
      fields.optional("background", named[GrantKind::background], "A name, a file or a table.");
  fields.optional("feats", named[GrantKind::feat],
                  "Each takes the place of a score increase, or of a usual feat.");
  fields.optional("items", named[GrantKind::item], "Magic items: names, files or tables.");
  fields.optional("without", sheet.without, "Features, feats and spells to take away.");
  if (!fields.reading()) return;

  const std::size_t before = sheet.problems.count();
  read_classes(fields.node()["class"], classes, first_level, sheet);
  if (fields.has("class") && classes_.empty()) return;
  choose_subclasses(named[GrantKind::subclass], sheet);
  if (!classes_.empty() && named[GrantKind::race].is_nothing()) named[GrantKind::race] = "human";
  if (!classes_.empty() && !background_written_) named[GrantKind::background] = main_class()->background;
  race_ = read_one(GrantKind::race, named[GrantKind::race], sheet);
  background_ = read_one(GrantKind::background, named[GrantKind::background], sheet);
  feats_ = read_grants(GrantKind::feat, named[GrantKind::feat], sheet);
  items_ = read_grants(GrantKind::item, named[GrantKind::item], sheet);
  check_feats_and_items(sheet);
  if (sheet.problems.count() == before) check_without(sheet);
}

void Build::read_classes(const Node& named, const std::vector<ClassLevels>& classes, int first_level,
                         Sheet& sheet) {
  if (classes.empty()) return;
  const std::vector<int> levels = levels_at(classes, sheet.profile.level);
  const bool known = sheet.problems.attempt(named.place(), [&] {
    for (std::size_t i = 0; i < classes.size(); ++i) {
      Calling& calling = classes_.emplace_back();
      calling.level = levels[i];
      calling.gear = adventurers_gear(sheet);
      // That of level 19 is an epic boon.
      if (sheet.profile.edition == Edition::of_2024) calling.increases_at.pop_back();
      if (!input::read(class_document(classes[i].name, sheet.handbook, named.place()),
                       static_cast<CharacterClass&>(calling), sheet.problems, sheet.variables))
        return classes_.clear();
      if (std::ranges::count(classes_, calling.name, &Calling::name) > 1)
        throw BadInput(fmt::format("the class {} is named twice", in_quotes(calling.name)));
      increases_ += static_cast<int>(
          std::ranges::count_if(calling.increases_at, [&](int at) { return at <= levels[i]; }));
    }
  });
  if (!known) classes_.clear();
  const std::vector<int> first = levels_at(classes, first_level);
  main_ = static_cast<std::size_t>(std::ranges::max_element(first) - first.begin());
}

void Build::choose_subclasses(const Node& named, Sheet& sheet) {
  for (Grant& subclass : read_grants(GrantKind::subclass, named, sheet)) {
    const auto owner = std::ranges::find_if(
        classes_, [&](const Calling& calling) { return same_name(calling.name, subclass.character_class); });
    if (owner != classes_.end() && !owner->specialty) {
      owner->specialty = std::move(subclass);
    } else if (!subclass.character_class.empty()) {
      sheet.problems.add(
          subclass.named_at,
          fmt::format(
              "{} is a subclass of {}, {}", in_quotes(subclass.name), in_quotes(subclass.character_class),
              owner == classes_.end() ? "which is not this character's class" : "which has one already"));
    }
  }
  bool usual = true;
  sheet.problems.attempt(named.place(), [&] { usual = std::ranges::none_of(several(named), says_none); });
  for (Calling& calling : classes_) {
    if (!calling.specialty && usual) calling.specialty = usual_subclass(calling, sheet);
    if (calling.specialty && calling.specialty->ability) calling.ability = calling.specialty->ability;
    if (calling.specialty && !calling.specialty->magic.is_nothing()) calling.magic = calling.specialty->magic;
    calling.casting = casting_of(calling.magic, calling.level, sheet.profile.edition);
  }
}

bool Build::qualifies_for(const Grant& grant) const {
  const auto fits = [&](const Calling& calling) {
    return std::ranges::any_of(grant.only_for, [&](const std::string& whom) {
      return same_name(whom, calling.name) || (same_name(whom, "casters") && !calling.magic.is_nothing());
    });
  };
  return grant.only_for.empty() || classes_.empty() || std::ranges::any_of(classes_, fits);
}

void Build::check_feats_and_items(Sheet& sheet) const {
  int attuned = 0;
  for (const std::vector<Grant>* const grants : {&feats_, &items_}) {
    for (auto grant = grants->begin(); grant != grants->end(); ++grant) {
      const auto refuse = [&](const std::string& cause) {
        sheet.problems.add(grant->named_at, fmt::format("{} {}", in_quotes(grant->name), cause));
      };
      const auto rival = std::find_if(grants->begin(), grant, [&](const Grant& other) {
        return (other.name == grant->name && !other.repeatable) ||
               (!other.place.empty() && other.place == grant->place);
      });
      if (!qualifies_for(*grant)) {
        refuse(fmt::format("is only for: {}", fmt::join(grant->only_for, ", ")));
      } else if (rival != grant) {
        refuse(rival->name == grant->name ? "is named twice"
                                          : fmt::format("cannot go with {}: only one {} is in use",
                                                        in_quotes(rival->name), grant->place));
      } else if (grant->attunement && ++attuned > kMostAttuned) {
        refuse(
            fmt::format("needs attunement, and a character can be attuned to only {} items", kMostAttuned));
      }
    }
  }
}

void Build::check_without(Sheet& sheet) const {
  if (sheet.without.empty()) return;
  std::vector<std::string> known;
  const auto add = [&](const std::vector<Node>& features) {
    for (const Node& feature : features) known.push_back(input::to_string(feature["name"]));
  };
  for (const Calling& calling : classes_) {
    add(calling.features);
    if (calling.specialty) add(calling.specialty->features);
  }
  if (race_) add(race_->features);
  if (background_) add(background_->features);
  for (const Grant& item : items_) add(item.features);
  for (const Grant& feat : feats_) add(feat.features);
  for (const auto& gone : sheet.without) {
    const auto is_it = [&](const std::string& feature) { return same_name(feature, gone.value); };
    sheet.problems.attempt(gone.place, [&] {
      if (std::ranges::none_of(known, is_it) && find_spell(gone.value, sheet.handbook.glossary) == nullptr &&
          !find_grant(GrantKind::feat, gone.value, sheet.handbook))
        throw BadInput(input::unknown("feature or spell", gone.value, known, gone.place));
    });
  }
}

std::string Build::label() const {
  std::vector<std::string> parts;
  for (const Calling& calling : classes_) {
    if (calling.level > 0)
      parts.push_back(fmt::format("{} {}", input::canonical(calling.name), calling.level));
  }
  if (parts.size() == 1) return input::canonical(classes_.front().name);
  return fmt::format("{}", fmt::join(parts, " / "));
}

Gear Build::gear(Sheet& sheet) const {
  Gear gear = classes_.empty() ? Gear{.edition = sheet.profile.edition} : main_class()->gear;
  const auto lay_over = [&](const Grant& grant) {
    if (!grant.gear.is_nothing()) input::read(grant.gear, gear, sheet.problems, sheet.variables);
  };
  if (race_) lay_over(*race_);
  if (background_) lay_over(*background_);
  for (const Calling& calling : classes_) {
    if (calling.specialty && calling.level > 0) lay_over(*calling.specialty);
  }
  std::ranges::for_each(feats_, lay_over);
  const std::vector<Weapon> carried = gear.weapons;
  std::ranges::for_each(items_, lay_over);
  // A magic weapon takes the place of the one in hand, and leaves the spare ones.
  for (std::size_t i = 1; i < carried.size(); ++i) {
    if (std::ranges::count(gear.weapons, carried[i].name, &Weapon::name) == 0)
      gear.weapons.push_back(carried[i]);
  }
  return gear;
}

void Build::choose_feats(const std::vector<Feature>& features, bool written, Sheet& sheet) {
  std::vector<GivenFeat> given = feats_given(features, background_written_, sheet);
  std::vector<Grant> chosen = std::exchange(feats_, {});
  const auto take_place_of = [&](const auto& wanted) {
    const auto found = std::ranges::find_if(given, wanted);
    if (found == given.end()) return false;
    given.erase(found);
    return true;
  };
  // A sheet lists the feats that came with its class and background too.
  std::erase_if(chosen, [&](const Grant& feat) {
    if (!take_place_of([&](const GivenFeat& other) { return other.feat.name == feat.name; })) return false;
    feats_.push_back(feat);
    return true;
  });
  for (Grant& feat : chosen) {
    const auto gives_way = [&](const GivenFeat& other) {
      return other.is_a_choice && other.feat.category == feat.category;
    };
    if (feat.level <= sheet.profile.level && (take_place_of(gives_way) || increases_-- > 0 || written)) {
      feats_.push_back(std::move(feat));
    } else {
      sheet.character.left_out.major.push_back(fmt::format("the feat {}, until {}", in_quotes(feat.name),
                                                           feat.level > sheet.profile.level
                                                               ? fmt::format("level {}", feat.level)
                                                               : "it has a score increase to give up"));
    }
  }
  for (GivenFeat& each : given) {
    if (each.feat.repeatable || std::ranges::count(feats_, each.feat.name, &Grant::name) == 0)
      feats_.push_back(std::move(each.feat));
  }
}

std::vector<Feature> Build::features(bool written, Sheet& sheet) {
  std::vector<Feature> features;
  Feature blank{.level = sheet.profile.level};
  for (const Calling& calling : classes_) {
    ++blank.source;
    if (calling.level > 0)
      std::ranges::move(class_features(calling, blank, sheet), std::back_inserter(features));
  }
  const auto add = [&](GrantKind what, const Grant& grant) {
    ++blank.source;
    blank.from = what;
    const std::vector<Feature> gained = gained_features(grant.features, blank, sheet);
    features.insert(features.end(), gained.begin(), gained.end());
    append(sheet.character.left_out, grant.left_out);
    (what == GrantKind::item ? sheet.character.items : sheet.character.choices).push_back(grant.name);
    if (what == GrantKind::item && gained.empty() && grant.gear.is_nothing() && grant.left_out.major.empty())
      sheet.character.left_out.major.push_back(in_quotes(grant.name) + ", which does nothing with this gear");
  };
  if (race_) add(GrantKind::race, *race_);
  if (background_) add(GrantKind::background, *background_);
  for (const Grant& item : items_) add(GrantKind::item, item);
  choose_feats(features, written || classes_.empty(), sheet);
  for (const Grant& feat : feats_) add(GrantKind::feat, feat);
  for (const Feature& feature : features) {
    if (feature.from == GrantKind::feat && feature.table.has("feats"))
      sheet.problems.add(feature.table["feats"].place(), "feats: a feat cannot give another");
  }
  return features;
}

AbilityNumbers Build::scores(const std::vector<Feature>& features) const {
  const Priorities& wanted = main_class()->priorities;
  // What its other classes ask for comes straight after its best score.
  Priorities order{wanted.front()};
  for (const Calling& calling : classes_) {
    for (const Abilities set : classes_.size() > 1 ? calling.prerequisite.sets : std::vector<Abilities>{}) {
      const auto is_in_set = [&](Ability ability) { return set.has(ability); };
      if (std::ranges::none_of(order, is_in_set)) order.push_back(*std::ranges::find_if(wanted, is_in_set));
    }
  }

  // A background's increases take the place of an older race's.
  const bool by_background = std::ranges::any_of(features, [](const Feature& feature) {
    return feature.from == GrantKind::background && feature.raise;
  });
  AbilityNumbers racial;
  AbilityNumbers others;
  for (const Feature& feature : features) {
    for (const Ability ability : values_of<Ability>)
      (feature.from == GrantKind::race ? racial : others)[ability] += feature.increases[ability];
  }
  AbilityNumbers scores = standard_scores(completed(order, wanted), by_background ? AbilityNumbers{} : racial,
                                          by_background || !race_ ? 0 : race_->free_increases);

  const auto raise = [&](bool past_the_limit) {
    for (const Feature& feature : features) {
      if (feature.raise && (feature.raise->up_to > kHighestScore) == past_the_limit)
        raise_scores(scores, *feature.raise, wanted);
    }
  };
  raise(false);
  for (int increase = 0; increase < increases_; ++increase) improve(scores, wanted);
  raise(true);
  for (const Ability ability : values_of<Ability>)
    scores[ability] = std::clamp(scores[ability] + others[ability], 1, 30);
  return scores;
}

void Build::check_prerequisites(const input::Place& classes_at, Sheet& sheet) const {
  const auto check = [&](const Prerequisite& prerequisite, const std::string& what,
                         const input::Place& place) {
    if (const std::string lacking = prerequisite.unmet_by(sheet.profile.scores); !lacking.empty())
      sheet.problems.warn(place, fmt::format("{} needs 13 in {}, which {} lacks; it is played all the same",
                                             what, lacking, sheet.profile.name));
  };
  if (classes_.size() > 1 && classes_[1].level > 0) {
    for (const Calling& calling : classes_) {
      if (calling.level > 0)
        check(calling.prerequisite, "multiclassing with " + in_quotes(calling.name), classes_at);
    }
  }
  for (const Grant& feat : feats_)
    check(feat.prerequisite, "the feat " + in_quotes(feat.name), feat.named_at);
}

}  // namespace respite::content
