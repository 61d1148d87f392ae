// check_import FOLDER: imports FOLDER/samples and the SRD monsters in FOLDER/srd, and compares what the
// engine would play with references that owe nothing to the importer's reader of prose.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "reports/csv.hpp"
#include "sim/content/bestiary.hpp"
#include "sim/content/characters/character.hpp"
#include "sim/import/import.hpp"
#include "sim/import/pattern.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/formula.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"

namespace {

using namespace respite;
using importing::Match;
using importing::Pattern;
using input::Node;
namespace fs = std::filesystem;

/// The attack rolls of one action, and their mean damage if all hit. Saves and riders are not counted.
struct Round {
  double damage = 0;
  int attacks = 0;

  auto operator<=>(const Round&) const = default;
  void add(int count, double each) {
    damage += count * each;
    attacks += count;
  }
};

struct Figures {
  int ac = 0;
  int hp = 0;
  double challenge = 0;
  Round round;
  int to_hit = 0;
  int speed = 0;
  int range = 0;  ///< The longest of any attack roll that is not a spell's.
  bool morale = false;
  bool metal_armor = false;
};

/// Its hardest-hitting action that has no limit on its uses. A stat block prints each mean rounded down.
Figures figures_of(const Profile& profile, bool as_printed = false) {
  Figures figures{profile.ac, profile.hp, profile.challenge};
  figures.speed = profile.speed;
  figures.morale = profile.morale;
  figures.metal_armor = profile.metal_armor;
  const auto mean = [as_printed](const Damage& damage) {
    return as_printed ? std::floor(damage.roll.mean()) : damage.roll.mean();
  };
  for (const Action& action : profile.actions) {
    for (const Strike& strike : action.strikes) {
      if (strike.rolls_to_hit && strike.reach == Reach::ranged && !action.spell_level)
        figures.range = std::max(figures.range, strike.range);
    }
    if (action.timing != Timing::action || !action.costs.empty() || action.spell_level) continue;
    Round round;
    int to_hit = 0;
    for (const Strike& strike : action.strikes) {
      if (!strike.rolls_to_hit) continue;
      double each = mean(strike.damage);
      for (const Damage& extra : strike.extra_damage) each += mean(extra);
      round.add(strike.count, each);
      to_hit = strike.to_hit;
    }
    if (round > figures.round) figures.to_hit = to_hit;
    figures.round = std::max(figures.round, round);
  }
  return figures;
}

std::map<std::string, Figures> imported(const fs::path& file, bool as_printed = false) {
  const Node document = importing::import_file(file).document;
  const content::Glossary glossary{.ailments = input::builtin_names("ailments")};
  std::map<std::string, Figures> all;
  for (const Node& monster : document["monsters"].items()) {
    all[monster["name"].text()] = figures_of(*content::read_monster(monster, glossary).profile, as_printed);
  }
  for (const Node& member : document["party"].items()) {
    input::Problems problems;
    all[member["name"].text()] = figures_of(*content::build_character(member, {}, problems).profile);
  }
  return all;
}

class Score {
 public:
  void compare(const std::string& name, const Figures& found, const Figures& right) {
    const bool figures = found.ac == right.ac && found.hp == right.hp && found.challenge == right.challenge;
    const bool round = found.round == right.round && (right.to_hit == 0 || found.to_hit == right.to_hit);
    ++creatures_;
    right_figures_ += figures ? 1 : 0;
    right_rounds_ += round ? 1 : 0;
    if (!figures || !round)
      fmt::print("  {}: {}, but the reference has {}\n", name, text(found), text(right));
  }

  [[nodiscard]] bool report(std::string_view title, double least_share) const {
    fmt::print("{}: {} creatures; AC, hp and challenge agree for {}, attacks and damage for {}\n", title,
               creatures_, right_figures_, right_rounds_);
    return creatures_ > 0 && right_figures_ == creatures_ && right_rounds_ >= least_share * creatures_;
  }

 private:
  static std::string text(const Figures& figures) {
    return fmt::format("AC {}, {} hp, CR {}, {} attacks for {}", figures.ac, figures.hp, figures.challenge,
                       figures.round.attacks, figures.round.damage);
  }

  int creatures_ = 0;
  int right_figures_ = 0;
  int right_rounds_ = 0;
};

/// Counts agreements on single figures.
class Agreement {
 public:
  void compare(std::string_view name, const std::string& figure, int found, int right) {
    auto& [agreed, all] = counts_[figure];
    ++all;
    agreed += found == right ? 1 : 0;
    if (found != right) fmt::print("  {}: {} {}, but the reference has {}\n", name, figure, found, right);
  }

  [[nodiscard]] bool report(double least_share) const {
    bool enough = !counts_.empty();
    for (const auto& [figure, count] : counts_) {
      fmt::print("  {} agrees for {} of {}\n", figure, count.first, count.second);
      enough = enough && count.first >= least_share * count.second;
    }
    return enough;
  }

 private:
  std::map<std::string, std::pair<int, int>> counts_;
};

int whole(std::string_view text) { return static_cast<int>(input::parse_number(text)); }

bool check_samples(const fs::path& folder) {
  const auto bare = [](const std::string& name) { return name.substr(0, name.find(" (")); };
  std::map<std::string, Figures> expected;
  for (const auto& [line, cells] : reports::read_csv_records(input::read_file(folder / "expected.csv"))) {
    if (line == 1) continue;
    expected[bare(cells.at(0))] = {whole(cells.at(1)),
                                   whole(cells.at(2)),
                                   cells.at(3).empty() ? 0 : input::parse_number(cells.at(3)),
                                   {input::parse_number(cells.at(6)), whole(cells.at(4))},
                                   whole(cells.at(5))};
  }
  Score score;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (!fs::is_regular_file(file) || fs::equivalent(file.parent_path(), folder)) continue;
    for (const auto& [name, figures] : imported(file))
      score.compare(file.filename(), figures, expected.at(bare(name)));
  }
  return score.report("Samples", 1);
}

// The reference for SRD 5.1 is the database's own parsed fields, which the importer does not read.

double listed_damage(const Node& action) {
  double sum = 0;
  for (const Node& part : action["damage"].items()) {
    const Node& dice = (part.has("from") ? part["from"]["options"].items().front() : part)["damage_dice"];
    if (part.has("dc")) continue;
    for (const Roll roll : input::parse_rolls(dice.text())) sum += roll.mean();
  }
  return sum;
}

Round listed_round(const Node& record) {
  std::map<std::string, double> attacks;
  std::vector<Node> routines;
  Round best;
  for (const Node& action : record["actions"].items()) {
    if (action.has("actions")) routines.push_back(action["actions"]);
    for (const Node& option : action["action_options"]["from"]["options"].items()) {
      routines.push_back(option.has("items") ? option["items"] : Node::list({option}));
    }
    if (!action.has("attack_bonus") || action.has("usage")) continue;
    attacks[action["name"].text()] = listed_damage(action);
    best = std::max(best, Round{listed_damage(action), 1});
  }
  for (const Node& routine : routines) {
    Round round;
    for (const Node& use : routine.items()) {
      const auto attack = attacks.find(use["action_name"].text());
      const bool is_number = input::to_string(use["count"]).size() == 1;
      if (attack != attacks.end() && is_number)
        round.add(whole(input::to_string(use["count"])), attack->second);
    }
    best = std::max(best, round);
  }
  return best;
}

bool check_srd_51(const fs::path& file) {
  std::map<std::string, Figures> found = imported(file);
  const Node records = input::read_document(file);
  Score score;
  for (const Node& record : records.items()) {
    const Node* ac = &record["armor_class"].items().front();
    for (const Node& other : record["armor_class"].items())
      ac = other["type"].text() == "armor" ? &other : ac;
    score.compare(
        record["name"].text(), found[record["name"].text()],
        {static_cast<int>((*ac)["value"].integer()), static_cast<int>(record["hit_points"].integer()),
         record["challenge_rating"].number(), listed_round(record)});
  }
  // The database has no parsed ranges or morale, so there the reference is the bestiary.
  const content::Bestiary& bestiary = content::Bestiary::with(input::builtin_names("ailments"));
  Agreement agreement;
  for (const auto& [name, figures] : found) {
    const content::Monster* const monster = bestiary.find(name);
    if (monster == nullptr) continue;
    const Figures right = figures_of(*monster->profile);
    agreement.compare(name, "speed", figures.speed, right.speed);
    agreement.compare(name, "range", figures.range, right.range);
    agreement.compare(name, "morale", figures.morale, right.morale);
    agreement.compare(name, "metal armor", figures.metal_armor, right.metal_armor);
  }
  const bool rounds = score.report("SRD 5.1", 0.95);
  return agreement.report(0.9) && rounds;
}

// SRD 5.2 has no parsed fields. Its wording is regular enough for a second, much simpler reader, which takes
// the printed means where the importer takes the dice.

Round printed_routine(std::string_view words, const std::map<std::string, double>& attacks) {
  static const Pattern kUse(
      R"(\b(one|two|three|four|five|six) (?:(?:other )?attacks, using ([^.]+) in any|([A-Z][\w' -]+?) attack))");
  static const std::vector<std::string> kCounts{"", "one", "two", "three", "four", "five", "six"};
  Round round;
  for (const Match& use : kUse.find_all(words)) {
    double best = 0;
    for (const auto& [name, damage] : attacks) {
      if (use[use.has(2) ? 2 : 3].find(name) != std::string_view::npos) best = std::max(best, damage);
    }
    round.add(static_cast<int>(std::ranges::find(kCounts, use[1]) - kCounts.begin()), best);
  }
  return round;
}

Round printed_round(std::string_view block) {
  static const Pattern kActions(R"(# Actions(.*?)(?:\n#|$))");
  static const Pattern kAttack(
      R"(\*\*_([^*(]+?)(?: \((?!Recharge|\d)[^*]*)?\._\*\* [\w ]+ Attack Roll:([^\n]*))");
  static const Pattern kDamage(R"((?:Hit:_|plus) +(\d+) (?:\([^)]*\) )?(?:\w+ )?damage(?! if the attack))");
  static const Pattern kMultiattack(
      R"(\*\*_Multiattack[^*]*\*\*([^.]*)\.(?: It can replace one attack with a ([\w ]+) attack)?)");
  static const Pattern kOr(", or it ");
  const std::string_view actions = kActions.find(block)[1];
  std::map<std::string, double> attacks;
  Round best;
  for (const Match& attack : kAttack.find_all(actions)) {
    double& sum = attacks[std::string(attack[1])];
    for (const Match& damage : kDamage.find_all(attack[2])) sum += whole(damage[1]);
    best = std::max(best, Round{sum, 1});
  }
  const Match multiattack = kMultiattack.find(actions);
  for (const std::string_view words : kOr.split(multiattack[1])) {
    Round round = printed_routine(words, attacks);
    best = std::max(best, round);
    if (!multiattack.has(2) || round.attacks == 0) continue;
    round.damage += attacks[std::string(multiattack[2])] - round.damage / round.attacks;
    best = std::max(best, round);
  }
  return best;
}

int largest_in(std::string_view text, const Pattern& figure) {
  int largest = 0;
  for (const Match& found : figure.find_all(text)) largest = std::max(largest, whole(found[1]));
  return largest;
}

bool check_srd_52(const fs::path& folder) {
  // A creature's heading has its size and type below it.
  static const Pattern kHeading(R"(\n#{2,3} (?=[^\n]+\n\n_<size> ))");
  static const Pattern kFigures(R"(([^\n]+).*?\*\*AC\*\* (\d+).*?\*\*HP\*\* (\d+).*?\*\*CR\*\* ([\d/]+))");
  static const Pattern kSpeeds(R"(\*\*Speed\*\*[^\n]*)");
  static const Pattern kSpeed(R"((?:\*\*|fly) (\d+))");
  static const Pattern kRange(R"(Attack Roll:[^\n]*?range (\d+))");
  Score score;
  Agreement agreement;
  for (const char* file : {"monsters-A-Z.md", "animals.md"}) {
    std::map<std::string, Figures> found = imported(folder / file, true);
    const std::string text = input::read_file(folder / file);
    for (const std::string_view block : kHeading.split(kHeading.find(text).after)) {
      const Match figures = kFigures.at_start(block);
      const std::string name(figures[1]);
      score.compare(
          name, found[name],
          {whole(figures[2]), whole(figures[3]), input::parse_number(figures[4]), printed_round(block)});
      agreement.compare(name, "speed", found[name].speed, largest_in(kSpeeds.find(block)[0], kSpeed));
      agreement.compare(name, "range", found[name].range, largest_in(block, kRange));
    }
  }
  const bool rounds = score.report("SRD 5.2.1", 0.95);
  return agreement.report(0.9) && rounds;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw input::BadInput("usage: check_import FOLDER");
  const fs::path folder = arguments[1];
  const bool samples = check_samples(folder / "samples");
  const bool srd_51 = check_srd_51(folder / "srd/5.1/5e-SRD-Monsters.json");
  const bool srd_52 = check_srd_52(folder / "srd/5.2");
  return samples && srd_51 && srd_52 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
