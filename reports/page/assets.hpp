// The files of the page, which the build embeds in the program.
#pragma once

#include <string_view>

namespace respite::reports::assets {

std::string_view page_template();
std::string_view section_template();
std::string_view style();
/// Vega, Vega-Lite and the page's own scripts; empty in a build without them.
std::string_view scripts();
/// The licences of what `scripts` holds.
std::string_view notices();

}  // namespace respite::reports::assets
