#include "rules/prices.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include "base/numbers.hpp"
#include "model/stack_kinds.hpp"

namespace satchel::core {

namespace {

enum class Rounding : std::uint8_t { down, up };

/// The factor is treated as its shortest round-trip decimal, so 10 times 1.1 is exactly 11.
Coins scaled(Coins price, double factor, Rounding rounding) {
    std::array<char, 32> buffer{};
    const std::string_view written(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                                                                factor, std::chars_format::scientific)
                                                      .ptr);
    const std::size_t split = written.find('e');
    int exponent = static_cast<int>(parseDigits(written.substr(split + 2)).value_or(0)) *
                       (written[split + 1] == '-' ? -1 : 1) +
                   1;
    __extension__ __int128 product = 0;
    for (const char digit : written.substr(0, split)) {
        if (digit != '.') {
            product = product * 10 + (digit - '0');
            --exponent;
        }
    }
    product *= price;
    for (; exponent > 0; --exponent) {
        product *= 10;
    }
    for (; exponent < 0; ++exponent) {
        product = (product + (rounding == Rounding::up ? 9 : 0)) / 10;
    }
    return product > beyondAnyWallet ? beyondAnyWallet : static_cast<Coins>(product);
}

/// The first of the shop's endless items that has a price and answers to the name.
ItemId endlessItemCalled(const World& world, const Shop& terms, const StackName& name) {
    const auto isIt = [&](ItemId item) { return world[item].price && name.matches({item, 1, {}, {}}); };
    if (name.items().size() == 1 && !world.catalog().isStandIn(name.name())) {
        const ItemId item = name.items().front();
        return terms.endlessItems.contains(item) && isIt(item) ? item : ItemId();
    }
    const auto found = std::ranges::find_if(terms.endless, isIt);
    return found != terms.endless.end() ? *found : ItemId();
}

}  // namespace

std::optional<Coins> askingPrice(const Shop& shop, const ItemDef& item) {
    return !item.price || shop.markup == 1 ? item.price : scaled(*item.price, shop.markup, Rounding::up);
}

std::optional<Coins> offeredPrice(const Shop& shop, const ItemDef& item) {
    const auto hasIt = [&](const std::string& tag) { return item.hasTag(tag); };
    if (!item.price || (shop.buys && std::ranges::none_of(*shop.buys, hasIt))) {
        return std::nullopt;
    }
    return item.sellPrice ? *item.sellPrice : scaled(*item.price, shop.buyback, Rounding::down);
}

std::vector<Ware> waresOf(const World& world, EntityId shop) {
    const Shop& terms = *world[shop].traits().shop;
    std::vector<Ware> wares;
    const auto addIfPriced = [&](const Stack& stack, SlotRef slot, int endlessIndex = 0) {
        if (const std::optional<Coins> price = askingPrice(terms, world[stack.item])) {
            wares.push_back({stack, slot, *price, endlessIndex});
        }
    };
    if (const ContainerId stock = world[shop].containers().inventory) {
        world.forEachStack(stock, [&](int index, const Stack& stack) { addIfPriced(stack, {stock, index}); });
    }
    KindSet listed;
    for (std::size_t index = 0; index < terms.endless.size(); ++index) {
        if (const Stack copy{terms.endless[index], 1, {}, {}}; !listed.contains(copy)) {
            listed.insert(copy);
            addIfPriced(copy, {}, static_cast<int>(index));
        }
    }
    return wares;
}

std::vector<Ware> waresCalled(const World& world, EntityId shop, const StackName& name, int count) {
    const Shop& terms = *world[shop].traits().shop;
    std::vector<Ware> wares;
    std::int64_t copies = 0;
    if (const ContainerId stock = world[shop].containers().inventory) {
        world.findStack(
            stock, [&] { return name.key(); },
            [&](int index, const Stack& stack) {
                if (world[stack.item].price && name.matches(stack) &&
                    (wares.empty() || wares.front().stack.item == stack.item)) {
                    wares.push_back({stack, {stock, index}, *askingPrice(terms, world[stack.item])});
                    copies += stack.count;
                }
                return copies >= count;
            });
    }
    const ItemId item = wares.empty() ? endlessItemCalled(world, terms, name) : wares.front().stack.item;
    if (const Stack copy{item, 1, {}, {}}; terms.endlessItems.contains(item) && name.matches(copy)) {
        wares.push_back({copy, {}, *askingPrice(terms, world[item])});
    }
    return wares;
}

}  // namespace satchel::core
