#pragma once

#include <span>
#include <string_view>

namespace satchel::core {

// The keys that each part of a save holds. A declared field belongs to the part that its `state` names.

std::span<const std::string_view> characterKeys();
/// The keys of the `inventory` part that do not describe the bag itself.
std::span<const std::string_view> keysBesideTheBag();
std::span<const std::string_view> worldKeys();

}  // namespace satchel::core
