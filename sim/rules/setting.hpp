// The `quality` of a stage: a distribution of rest quality, or the name of one.
#pragma once

#include <span>
#include <string_view>

#include "engine/resting/quality.hpp"
#include "sim/input/fields.hpp"

namespace respite::rules {

/// `fields.optional("quality", stage.setting, "...", rules::SettingForm{})`. It takes a quality, the name or
/// file of a setting, a list of nights, or a table.
struct SettingForm {
  static void read(const input::Node& node, Setting& setting, input::Fields& fields);
  static input::Node schema(const Setting& setting, input::Fields& fields);
};

/// A `quality` value with every setting that it names written in, so that it stands alone. Throws `BadInput`.
input::Node resolve_setting(const input::Node& quality);

/// Rewrites such a value, or nothing, so that the part at `keys` (`food`; `shelter`, `mean`) can be set.
void open_setting(input::Node& quality, std::span<const std::string_view> keys);

/// Throws `BadInput` for each unknown key of a setting that may never be read.
void refuse_misspelt_setting(const input::Node& quality);

}  // namespace respite::rules
