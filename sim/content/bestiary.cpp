#include "sim/content/bestiary.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "sim/content/editions.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

constexpr std::string_view kBestiaryFolder = "bestiary";

float challenge_of(const input::BuiltinFile& file) {
  constexpr std::string_view kLead = "bestiary/cr-";
  const std::string_view rest = file.path.substr(file.path.find(kLead) + kLead.size());
  return static_cast<float>(input::parse_number(rest.substr(0, rest.find('/'))));
}

/// A monster's name as its file has it: "Will-o'-wisp" is in will-o-wisp.toml.
std::string stem_of(std::string_view name) {
  std::string stem = input::fold(name);
  std::erase_if(stem, [](char letter) { return letter == '\'' || letter == '(' || letter == ')'; });
  return input::canonical(stem);
}

/// Only for aliases, or "ogre, zombie" would be an ogre zombie.
std::string words_of(std::string_view name) {
  std::string stem = stem_of(name);
  std::ranges::replace_if(stem, [](char letter) { return letter == '/' || letter == ','; }, '-');
  return input::canonical(stem);
}

}  // namespace

struct Bestiary::Entry {
  input::BuiltinFile file;
  float challenge = 0;
  std::once_flag read;
  Monster monster;
};

Bestiary::Bestiary(Glossary glossary) : glossary_(std::move(glossary)) {
  for (const input::BuiltinFile& file : input::builtin_files(folder_of(kBestiaryFolder, glossary_.edition))) {
    Entry& entry = *entries_.emplace_back(std::make_unique<Entry>());
    entry.file = file;
    entry.challenge = challenge_of(file);
  }
  std::ranges::sort(entries_, {},
                    [](const auto& entry) { return std::pair(entry->challenge, entry->file.name); });
}

Bestiary::~Bestiary() = default;

const Bestiary& Bestiary::with(const std::vector<std::string>& ailments, Edition edition) {
  static std::mutex mutex;
  // Never freed, which would only delay the end of the program.
  static auto& made = *new std::map<std::pair<std::vector<std::string>, Edition>, std::unique_ptr<Bestiary>>;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Bestiary>& bestiary = made[{ailments, edition}];
  if (!bestiary) bestiary.reset(new Bestiary({.ailments = ailments, .edition = edition}));
  return *bestiary;
}

const Monster& Bestiary::read(Entry& entry) const {
  std::call_once(entry.read, [&] { entry.monster = read_monster(parse_content(entry.file), glossary_); });
  return entry.monster;
}

const Monster* Bestiary::find(std::string_view name) const {
  for (const std::string& singular : input::singulars(usual_name(name, glossary_.edition))) {
    for (const auto& entry : entries_) {
      if (entry->file.name == singular) return &read(*entry);
    }
  }
  return nullptr;
}

const Monster* Bestiary::namesake(std::string_view name) const {
  const auto found = std::ranges::find(entries_, usual_name(name, glossary_.edition),
                                       [](auto& entry) { return entry->file.name; });
  return found != entries_.end() ? &read(**found) : nullptr;
}

std::string Bestiary::usual_name(std::string_view name, Edition edition) {
  static const auto kUsualNames = [] {
    EnumMap<Edition, std::map<std::string, std::string>> names;
    for (const Edition each : values_of<Edition>) {
      for (const auto& [usual, aliases] : find_content("aliases", "monsters", each)->members()) {
        for (const input::Node& alias : aliases.items()) names[each][words_of(alias.text())] = usual;
      }
    }
    return names;
  }();
  for (const std::string& singular : input::singulars(words_of(name))) {
    if (kUsualNames[edition].contains(singular)) return kUsualNames[edition].at(singular);
  }
  return stem_of(name);
}

std::vector<std::string> Bestiary::names(Edition edition) {
  std::vector<std::string> names = input::builtin_names(folder_of(kBestiaryFolder, edition));
  std::ranges::sort(names);
  return names;
}

std::vector<const Monster*> Bestiary::all() const {
  std::vector<const Monster*> monsters;
  monsters.reserve(entries_.size());
  for (const auto& entry : entries_) monsters.push_back(&read(*entry));
  return monsters;
}

std::vector<const Monster*> Bestiary::drawable(int least_xp, int most_xp, const ForAll& readers) const {
  std::vector<Entry*> in_range;
  for (const auto& entry : entries_) {
    const int xp = xp_for_challenge(entry->challenge);
    if (xp >= least_xp && xp <= most_xp) in_range.push_back(entry.get());
  }
  if (readers) readers(in_range.size(), [&](std::size_t each) { read(*in_range[each]); });
  std::vector<const Monster*> monsters;
  for (Entry* const entry : in_range) {
    if (const Monster& monster = read(*entry); monster.drawable()) monsters.push_back(&monster);
  }
  return monsters;
}

}  // namespace respite::content
