#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "base/value.hpp"
#include "model/declaration.hpp"

namespace satchel::core {

struct Step;
struct Condition;

/// Script text with its parsed form. Only language/ and the layers above it look inside the parsed form.
template <class Form>
struct Parsed {
    Value source;
    std::shared_ptr<const Form> form;
};

enum class Hook : std::uint8_t { accept, open, close, hit, death, attach, take, drop, tick, change, list };
enum class ItemHook : std::uint8_t { use, equip, unequip };

inline constexpr auto hookNames = std::to_array<std::string_view>(
    {"accept", "open", "close", "hit", "death", "attach", "take", "drop", "tick", "change", "list"});
inline constexpr auto itemHookNames = std::to_array<std::string_view>({"use", "equip", "unequip"});

using HookSteps = std::vector<Parsed<Step>>;
using Hooks = std::map<Hook, HookSteps>;
using ItemHooks = std::map<ItemHook, HookSteps>;

namespace kind {
using HookMap = Map<Choice, OneOrMore<Step>>;
constexpr HookMap hooks{{hookNames}};
constexpr HookMap itemHooks{{itemHookNames}};
}  // namespace kind

}  // namespace satchel::core
