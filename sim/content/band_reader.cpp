#include "sim/content/band_reader.hpp"

#include <fmt/core.h>

#include "sim/content/bestiary.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Node;

constexpr int kMaxInBand = 32;
constexpr std::size_t kMaxBands = 8;

void describe_band(Fields& fields, Band& band, const Glossary& glossary) {
  fields.optional("count", band.count, "How many.", input::Integer{1, kMaxInBand});
  const auto named = [&](const Node& name) { return monster_named(name.text(), glossary); };
  fields.optional("monster", band.monster, "A built-in one.", input::Parsed{named});
  if (fields.has("monster")) return;
  // One of its spells might be the very one that summons it.
  if (fields.has("spellcasting"))
    throw input::BadInput("a summons or companion that is written out has `actions`, and no `spellcasting`");
  const std::size_t before = fields.problems().count();
  Profile profile{.edition = glossary.edition};
  describe_creature(fields, profile, glossary);
  if (fields.problems().count() == before) band.monster = prepare(std::move(profile));
}

}  // namespace

void BandList::read(const Node& node, std::vector<Band>& bands, Fields& fields) const {
  for (const Node& item : input::as_list(node, kMaxBands)) {
    if (item.is_table()) {
      Band band;
      fields.read_table(item, [&](Fields& keys) { describe_band(keys, band, glossary); });
      if (band.monster != nullptr) bands.push_back(std::move(band));
      continue;
    }
    for (const auto& [count, name] : input::parse_counted_names(item.text())) {
      if (count > kMaxInBand) throw input::BadInput(fmt::format("at most {} of a kind", kMaxInBand));
      bands.push_back({monster_named(name, glossary), count});
    }
  }
  if (bands.size() > kMaxBands) throw input::BadInput(fmt::format("at most {} kinds", kMaxBands));
}

Node BandList::schema(const std::vector<Band>& /*bands*/, Fields& /*fields*/) {
  return Node::table({{"type", Node::list({"string", "object", "array"})}});
}

std::shared_ptr<const Profile> monster_named(std::string_view name, const Glossary& glossary) {
  if (const Monster* const monster = Bestiary::with(glossary.ailments, glossary.edition).find(name))
    return monster->profile;
  throw input::BadInput(input::unknown("monster", name, Bestiary::names(glossary.edition)));
}

}  // namespace respite::content
