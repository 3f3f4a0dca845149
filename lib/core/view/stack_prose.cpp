#include "view/stack_prose.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/numbers.hpp"
#include "model/display_names.hpp"

namespace satchel::core {
namespace {

Words particularsOf(const World& world, const ItemDef& item, const CopyData& data) {
    Words particulars;
    if (data.durability) {
        const auto maximum = item.maxDurabilityOf(data);
        particulars.push_back("durability " + formatNumber(*data.durability) +
                              (maximum ? '/' + std::to_string(*maximum) : ""));
    }
    if (data.charges) {
        particulars.push_back("charges " + std::to_string(*data.charges) +
                              (item.maxCharges ? '/' + std::to_string(*item.maxCharges) : ""));
    }
    Words gems;
    for (const StackRecord& gem : data.sockets) {
        gems.push_back(nameOf(world[gem.item], gem.data));
    }
    if (!gems.empty()) {
        particulars.push_back("gems: " + joinWith(gems, ", "));
    }
    if (!data.enchantments.empty()) {
        particulars.push_back("enchantments: " + joinWith(data.enchantments, ", "));
    }
    return particulars;
}

}  // namespace

void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount) {
    out += nameOf(world, stack);
    if (withCount) {
        // The count is added in a single append for speed, since most of a tree's lines are stacks.
        constexpr std::string_view times = " ×";
        std::array<char, 16> count{};
        char* const digits = std::ranges::copy(times, count.data()).out;
        const char* const end = std::to_chars(digits, count.data() + count.size(), stack.count).ptr;
        out.append(count.data(), static_cast<std::size_t>(end - count.data()));
    }
    if (stack.data && !isUnidentified(world, stack)) {
        if (const Words particulars = particularsOf(world, world[stack.item], *world[stack.data]);
            !particulars.empty()) {
            out.append(" (").append(joinWith(particulars, "; ")).push_back(')');
        }
    }
}

void appendWareInProse(std::string& out, const World& world, const Ware& ware) {
    appendStackInProse(out, world, ware.stack, !ware.isEndless());
    out.append(" for ")
        .append(std::to_string(ware.price))
        .append(ware.price == 1 ? " coin" : " coins")
        .append(ware.stack.count > 1 ? " each" : "");
}

}  // namespace satchel::core
