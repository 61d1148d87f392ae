#include "sim/scenario/scene_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>

#include "sim/input/text.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Fields;
using input::Node;

constexpr std::size_t kMaxWaves = 20;
constexpr std::size_t kMaxMoments = 20;
constexpr int kLastRound = 100;
static_assert(3 * kMaxWaves + 2 <= 64, "two twists for each wave, one for each escape, failure and victory");

// Words are as a `canonical` name has them.
// clang-format off
constexpr std::array<std::pair<std::string_view, Sign>, 13> kVerbs{{
    {"-falls", Sign::falls}, {"-fall", Sign::falls}, {"-dies", Sign::falls}, {"-die", Sign::falls},
    {"-is-killed", Sign::falls}, {"-are-killed", Sign::falls},
    {"-is-bloodied", Sign::bloodied}, {"-are-bloodied", Sign::bloodied}, {"-bloodied", Sign::bloodied},
    {"-escapes", Sign::escapes}, {"-escape", Sign::escapes}, {"-flees", Sign::escapes}, {"-flee", Sign::escapes}}};
/// What stands before and after the number.
constexpr std::array<std::tuple<std::string_view, std::string_view, Sign>, 6> kRounds{{
    {"round-", "", Sign::round_starts}, {"start-of-round-", "", Sign::round_starts},
    {"end-of-round-", "", Sign::round_ends}, {"after-round-", "", Sign::round_ends},
    {"after-", "-rounds", Sign::round_ends}, {"after-", "-round", Sign::round_ends}}};
// clang-format on

/// What is between the two, if the text has them and that is a number.
std::optional<int> round_in(std::string_view text, std::string_view head, std::string_view tail) {
  if (text.size() <= head.size() + tail.size() || !text.starts_with(head) || !text.ends_with(tail)) return {};
  const std::string_view digits = text.substr(head.size(), text.size() - head.size() - tail.size());
  if (digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return static_cast<int>(input::Integer{1, kLastRound}.parse(Node(digits)));
}

bool means_any(std::string_view name) {
  return name.starts_with("a-") || name.starts_with("an-") || name.starts_with("any-");
}

int heads_in(const Troop& troop) {
  int heads = 0;
  for (const FoeGroup& group : troop.groups) heads += group.count;
  return heads;
}

class SceneReader {
 public:
  SceneReader(Step& step, Cast* cast) : step_(step), scene_(step.scene), cast_(cast) {}

  void describe(Fields& fields, int most_drawn) {
    for (const Opposition::Alternative& option : step_.opposition.options) {
      if (option.troop) note(*option.troop, Allegiance::foes);
      heads_ = std::max(heads_, option.troop ? heads_in(*option.troop) : most_drawn);
    }
    if (fields.has("fail")) find_wards(fields.node()["fail"]);
    fields.optional("allies", scene_.allies, "Monsters that fight for the party.",
                    troop_form(Allegiance::party));
    std::vector<Provisos> waves;
    const input::Table wave_form{[this](Fields& keys, Provisos& provisos) { describe_wave(keys, provisos); }};
    fields.optional("waves", waves, "Those who come later.", input::ListOf{wave_form, kMaxWaves});
    whole_cast_ = true;
    if (heads_ > kMaxFoes) {
      fields.problem(
          fields.has("waves") ? "waves" : "allies",
          fmt::format("the fight has {} foes and allies in all, and the limit is {}", heads_, kMaxFoes));
    }
    describe_escapes(fields);
    describe_ending(fields, "fail", Upshot::failure, R"(When it can no longer be won: "commoner falls".)");
    describe_ending(fields, "win", Upshot::victory, R"(When it is won: "mage falls", "after 5 rounds".)");
    describe_marks(fields);
  }

 private:
  /// A kind of monster that is in the fight.
  struct Part {
    const Profile* named;
    const Profile* played;
    Allegiance side;
    bool operator==(const Part&) const = default;
  };

  void note(const Troop& troop, Allegiance side) {
    for (std::size_t i = 0; i < troop.groups.size(); ++i) {
      const Profile* const played = troop.groups[i].monster->profile;
      const Part part{troop.profiles[i].get(), played, side};
      if (std::ranges::count(parts_, part) == 0) parts_.push_back(part);
      if (side == Allegiance::foes && std::ranges::count(scene_.foes, played) == 0)
        scene_.foes.push_back(played);
    }
  }

  auto troop_form(Allegiance side)
      -> input::Parsed<std::function<std::shared_ptr<const Troop>(const Node&)>> {
    const auto parse = [this, side](const Node& node) {
      if (input::find_name(node.text(), difficulty_names()))
        throw BadInput("only the first foes of a fight can be drawn; name these");
      auto troop = cast_->troop(node.text(), node.place(), side == Allegiance::party ? wards_ : Wards{});
      note(*troop, side);
      heads_ += heads_in(*troop);
      return troop;
    };
    return {parse, any_of_types({"string"})};
  }

  /// Throws unless it is in the fight, on one side.
  [[nodiscard]] const Part& part_named(std::string_view typed) const {
    const Profile* const kind = cast_->kind_named(input::canonical(typed));
    const auto part = std::ranges::find(parts_, kind, &Part::named);
    std::string name(typed);
    std::ranges::replace(name, '-', ' ');
    if (part == parts_.end()) {
      std::vector<std::string> names;
      names.reserve(parts_.size());
      for (const Part& each : parts_) names.push_back(input::fold(each.named->name));
      throw BadInput(
          input::Problem{{},
                         fmt::format("{} is not among those named in this fight{}", input::in_quotes(name),
                                     whole_cast_ ? "" : " before this wave"),
                         input::nearest(name, names)});
    }
    if (std::ranges::any_of(parts_,
                            [&](const Part& each) { return each.named == kind && each.side != part->side; }))
      throw BadInput(fmt::format("{} is on both sides of this fight", input::in_quotes(name)));
    return *part;
  }

  [[nodiscard]] const Profile* foe_named(std::string_view name) const {
    const Part& part = part_named(name);
    if (part.side != Allegiance::foes) throw BadInput(fmt::format("{} is an ally", input::in_quotes(name)));
    return part.played;
  }

  /// The allies on whom the fight hangs. Faults are left to the reading proper.
  void find_wards(const Node& moments) {
    input::Problems().attempt({}, [&] {
      for (const std::string& text : choices_in(moments)) {
        const std::string words = input::canonical(text);
        for (const auto& [verb, sign] : kVerbs)
          if (words.ends_with(verb))
            wards_.push_back(cast_->kind_named(words.substr(0, words.size() - verb.size())));
      }
    });
  }

  [[nodiscard]] Moment moment_of(const std::string& text) const {
    const std::string words = input::canonical(text);
    for (const auto& [head, tail, sign] : kRounds)
      if (const auto round = round_in(words, head, tail)) return {sign, *round, nullptr, text};
    for (const auto& [verb, sign] : kVerbs) {
      if (!words.ends_with(verb)) continue;
      const std::string name = words.substr(0, words.size() - verb.size());
      return {sign, 0, sign == Sign::escapes ? foe_named(name) : part_named(name).played, text,
              means_any(name)};
    }
    throw BadInput(fmt::format(R"(expected a moment such as "round 3", "after 5 rounds", "mage falls", )"
                               R"("mage is bloodied" or "mage escapes", found {})",
                               input::in_quotes(text)));
  }

  [[nodiscard]] std::vector<Moment> moments_of(const Node& node, const std::string& subject = {}) const {
    const std::vector<std::string> texts = choices_in(node.is_number() ? Node(to_string(node)) : node);
    if (texts.size() > kMaxMoments) throw BadInput(fmt::format("has more than {} moments", kMaxMoments));
    std::vector<Moment> moments;
    moments.reserve(texts.size());
    for (const std::string& text : texts) {
      const bool of_itself = !subject.empty() && input::same_name(text, "bloodied");
      moments.push_back(moment_of(of_itself ? subject + " is bloodied" : text));
    }
    return moments;
  }

  bool describe_moments(Fields& fields, std::string_view key, std::vector<Moment>& moments,
                        std::string_view help) {
    return fields.optional(key, moments, help,
                           input::Parsed{[this](const Node& node) { return moments_of(node); },
                                         any_of_types({"string", "array"})});
  }

  void add(Twist twist, Provisos provisos = {}) {
    scene_.plot.twists.push_back(std::move(twist));
    scene_.provisos.push_back(std::move(provisos));
  }

  void describe_wave(Fields& fields, Provisos& provisos) {
    std::vector<Moment> when{{.text = "round 1"}};
    describe_moments(fields, "when", when, R"(Such as "round 3" or "mage falls".)");
    describe_provisos(fields, provisos, cast_ != nullptr ? &cast_->landmarks() : nullptr);
    for (const Allegiance side : {Allegiance::foes, Allegiance::party}) {
      const bool foes = side == Allegiance::foes;
      std::shared_ptr<const Troop> troop;
      if (!fields.optional(foes ? "foes" : "allies", troop, "Who comes.", troop_form(side))) continue;
      add({foes ? Upshot::foes_come : Upshot::allies_come, when, &troop->groups}, provisos);
      scene_.waves.push_back(std::move(troop));
    }
    if (!fields.has("foes") && !fields.has("allies")) fields.problem({}, "a wave needs `foes` or `allies`");
    if (!fields.has("when") && !fields.has("if") && !fields.has("unless"))
      fields.problem({}, R"(a wave needs `when`, such as "round 3")");
  }

  void describe_escapes(Fields& fields) {
    const auto parse = [this](const Node& table) {
      if (table.members().empty()) table.refuse(R"(moments by foe, such as { scout = "round 3" })");
      if (table.members().size() > kMaxWaves) throw BadInput(fmt::format("has more than {} foes", kMaxWaves));
      for (const auto& [name, when] : table.members())
        add({.upshot = Upshot::escape, .when = moments_of(when, name), .fugitive = foe_named(name)});
      return true;
    };
    bool given = false;
    fields.optional("escapes", given, R"(When each foe runs: { scout = "round 3" }.)",
                    input::Parsed{parse, any_of_types({"object"})});
  }

  void describe_ending(Fields& fields, std::string_view key, Upshot upshot, std::string_view help) {
    std::vector<Moment> when;
    if (!describe_moments(fields, key, when, help)) return;
    for (const Moment& moment : when) {
      const bool marks = upshot == Upshot::victory && moment.sign != Sign::escapes;
      if (marks && std::ranges::count(scene_.foes, moment.who) > 0) scene_.plot.go_for.push_back(moment.who);
    }
    add({upshot, std::move(when)});
  }

  void describe_marks(Fields& fields) {
    const auto parse = [this](const Node& names) {
      std::vector<const Profile*> kinds;
      for (const Node& name : input::Choices::parts(names))
        if (const Profile* const kind = foe_named(name.text()); std::ranges::count(kinds, kind) == 0)
          kinds.push_back(kind);
      return kinds;
    };
    fields.optional("go_for", scene_.plot.go_for, "The foes whom the party attacks first, in order.",
                    input::Parsed{parse, any_of_types({"string", "array"})});
  }

  Step& step_;
  Scene& scene_;
  Cast* cast_;
  std::vector<Part> parts_;
  Wards wards_;
  int heads_ = 0;
  bool whole_cast_ = false;  ///< Every wave has been read.
};

}  // namespace

void describe_scene(Fields& fields, Step& step, int most_drawn, Cast* cast) {
  SceneReader(step, cast).describe(fields, most_drawn);
}

}  // namespace respite::scenario
