#pragma once

#include <span>
#include <string_view>

namespace satchel::core {

// The keys that a save's parts hold. Declared fields come here by their `state`.

std::span<const std::string_view> characterKeys();
/// Of the `inventory` part, whose other keys are those of the bag itself.
std::span<const std::string_view> keysBesideTheBag();
std::span<const std::string_view> worldKeys();

}  // namespace satchel::core
