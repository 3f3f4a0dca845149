#include <algorithm>
#include <array>
#include <set>
#include <span>
#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"
#include "rules/stowing.hpp"
#include "rules/take_hooks.hpp"
#include "rules/wallets.hpp"
#include "session/call.hpp"
#include "session/session.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {

namespace {

bool isShopFor(const World& world, EntityId shop, EntityId customer) {
    return shop != customer && world[shop].isOpenForTrade();
}

bool mayTradeWith(Act& act, EntityId shop, Code ifNoShop) {
    return mayReach(act, shop) &&
           (isShopFor(act.world, shop, act.actor()) ||
            act.refuse(ifNoShop, "{} {}", shop,
                       act.world[shop].isDead() ? "is dead" : "is no shop to trade with"));
}

/// A shop without a wallet has unlimited coins.
bool transferCoins(Act& act, EntityId shop, Coins toShop) {
    const bool hasWallet = act.world[shop].wallet.has_value();
    act.account([&] { return Exchange{.coins = hasWallet ? 0 : -toShop}; });
    if (toShop >= 0) {
        return charge(act, act.actor(), toShop) && (!hasWallet || payEntity(act, shop, toShop));
    }
    return (!hasWallet || charge(act, shop, -toShop)) && payEntity(act, act.actor(), -toShop);
}

bool handOver(Act& act, const Ware& ware, int count) {
    const Shared<Storage> storage = act.self().storage;
    if (const Filter* filter =
            ware.isEndless() ? nullptr : stoppingFilter(act, ware.slot, ware.stack, Filter::When::remove)) {
        return refuseByFilter(act, *filter, ware.slot.container, ware.stack, Filter::When::remove);
    }
    const Stack bought = ware.isEndless() ? ware.stack.withCount(count) : lift(act, ware.slot, count);
    const Stowed stowed = stow(act, bought, Containers(storage.orEmpty().pickup));
    if (stowed.count < count) {
        return refuseStowing(act, stowed, bought);
    }
    act.accountFor(ware.isEndless() ? bought : Stack{});
    // Only the bought entity's `take` hook runs. The shop's own hook is for goods taken without paying.
    if (bought.entity) {
        act.trigger(bought.entity, Hook::take, bought.item, Portion{{stowed.slot}, 1});
    }
    return true;
}

/// Buys from each of the wares in turn. They must all be the same item.
bool buyWares(Act& act, EntityId shop, std::span<const Ware> wares, int count) {
    const Ware& first = wares.front();
    std::int64_t stock = 0;
    for (const Ware& ware : wares) {
        stock += ware.isEndless() ? count : ware.stack.count;
    }
    if (stock < count) {
        return act.refuse(Code::missingItems, "{} has only {} {}", shop, stock, first.stack);
    }
    const Coins cost = priceOfAll(first.price, count);
    if (!transferCoins(act, shop, cost)) {
        return false;
    }
    int left = count;
    for (auto ware = wares.begin(); left > 0; ++ware) {
        const int taken = ware->isEndless() ? left : std::min(left, ware->stack.count);
        if (!handOver(act, *ware, taken)) {
            return false;
        }
        left -= taken;
    }
    act.outcome.count = count;
    act.emit(act.actor(), first.stack, {.type = Event::Type::bought, .count = count, .coins = cost});
    return true;
}

/// The slot's name, such as `smith:3`. It identifies a ware that has the same name as an earlier ware. The
/// endless wares are numbered after the slots of the stock.
std::string slotOfWare(const World& world, SlotRef slot) {
    const Container& stock = world[slot.container];
    return world[stock.owner].id + ':' +
           (slot.index < stock.size() ? stock.slotName(slot.index) : std::to_string(slot.index));
}

/// The ware for which slotOfWare returns this text, or an empty list if there is none.
std::vector<Ware> wareInSlot(const World& world, EntityId shop, std::string_view text) {
    const ContainerId stock = world[shop].containers().inventory;
    if (!stock) {
        return {};
    }
    const Shop& terms = *world[shop].traits().shop;
    const std::string_view label = text.substr(text.find(':') + 1);
    if (const std::int64_t number = parseDigits(label).value_or(0) - world[stock].size();
        parseDigits(label) && number >= 0 && number < std::ssize(terms.endless)) {
        const ItemId item = terms.endless[static_cast<std::size_t>(number)];
        const std::optional<Coins> price = askingPrice(terms, world[item]);
        return price ? std::vector<Ware>{{{item, 1, {}, {}}, {}, *price}} : std::vector<Ware>();
    }
    const auto isIt = [&](int index, const Stack& stack) {
        return stack && world[stack.item].price && slotOfWare(world, {stock, index}) == text;
    };
    const std::optional<int> index =
        world[stock].isGrid() ? world.findStack(stock, isIt) : world[stock].slotLabelled(label);
    if (!index || !isIt(*index, world[stock][*index])) {
        return {};
    }
    const Stack& stack = world[stock][*index];
    return {{stack, {stock, *index}, *askingPrice(terms, world[stack.item])}};
}

bool buyNamed(Act& act, EntityId shop, const StackName& name, int count) {
    if (!mayTradeWith(act, shop, Code::notForSale)) {
        return false;
    }
    const bool isSlot = !name.isInCatalog() && name.name().starts_with(act.world[shop].id + ':');
    const std::vector<Ware> wares =
        isSlot ? wareInSlot(act.world, shop, name.name()) : waresCalled(act.world, shop, name, count);
    if (wares.empty()) {
        return act.refuse(Code::notForSale, "{} does not sell {}", shop, cite(name.name()));
    }
    return buyWares(act, shop, wares, count);
}

bool sellStack(Act& act, EntityId shop, SlotRef from, int count) {
    const World& world = act.world;
    if (!mayTradeWith(act, shop, Code::notWanted) || !mayLeave(act, from)) {
        return false;
    }
    const Stack stack = world[from];
    const Shared<Shop> terms = world[shop].traits().shop;
    const std::optional<Coins> price = offeredPrice(*terms, world[stack.item]);
    if (!passesQuestRule(act, stack, "sold")) {
        return false;
    }
    if (!world[stack.item].price) {
        return act.refuse(Code::notWanted, "{} does not want {}, which has no price", shop, stack);
    }
    if (!price) {
        return terms->buys && !terms->buys->empty()
                   ? act.refuse(Code::notWanted, "{} does not want {}; it buys what is tagged {}", shop,
                                stack, listInProse(*terms->buys, "or"))
                   : act.refuse(Code::notWanted, "{} does not want {}", shop, stack);
    }
    if (count > stack.count) {
        return refuseShortStack(act, stack, count);
    }
    // A shop that keeps a copy keeps its gems too, so gems are not lost. It pays nothing for a bag's
    // contents.
    if (!isExpendable(world, stack, !terms->keeps) || holdsCoins(world, stack)) {
        return refuseNotEmpty(act, stack);
    }
    act.noteReveal(stack);
    const Coins earned = priceOfAll(*price, count);
    if (!transferCoins(act, shop, -earned)) {
        return false;
    }
    act.outcome.count = count;
    act.emit(act.actor(), stack, {.type = Event::Type::sold, .count = count, .coins = earned});
    if (terms->keeps) {
        const ContainerId stock = world[shop].containers().inventory;
        const Stack sold = lift(act, from, count);
        // The hook's `$item` cannot reach copies that the shop has paid for, whether or not the shop keeps
        // them.
        noteTaking(act, sold, from.container, Spot{});
        return stowAll(act, sold, Containers(stock));
    }
    act.accountFor(stack.withCount(count), -1);
    return destroyCopies(act, from, count);
}

/// Trades with the shop that the step names, or else with the first shop in reach that accepts. If every shop
/// refuses, reports the first refusal that is more specific than `unwilling`.
template <class Trade>
bool tradeWithSomeShop(Call& call, EntityId named, Code unwilling, Trade trade) {
    Act& act = call.act;
    if (named) {
        return trade(named);
    }
    std::vector<EntityId> shops = shopsInView(act.world, act.actor());
    if (const EntityId place = placeOf(act.world, act.actor())) {
        shops.insert(shops.begin(), place);
    }
    std::erase_if(shops, [&](EntityId shop) {
        return !isShopFor(act.world, shop, act.actor()) ||
               !perceives(act.world, act.actor(), shop, Sense::touch);
    });
    Outcome refusal;
    for (const EntityId shop : shops) {
        const Act::Savepoint before = act.savepoint();
        if (trade(shop)) {
            return true;
        }
        act.rollBackTo(before);
        if (Outcome own = std::exchange(act.outcome, {});
            refusal.isDone() || (refusal.code == unwilling && own.code != unwilling)) {
            refusal = std::move(own);
        }
    }
    if (shops.empty()) {
        return act.refuse(unwilling, "there is no shop in reach");
    }
    act.outcome = std::move(refusal);
    act.outcome.message +=
        shops.size() > 1 && act.outcome.code == unwilling ? "; nor does another shop in reach" : "";
    return false;
}

bool buy(Call& call) {
    const bool namesShop = call.find("from") != nullptr;
    const EntityId shop = namesShop ? call.entity("from") : EntityId();
    if (namesShop && !shop) {
        return false;
    }
    const StackName name(call.world(), call["item"].text, call.act.role);
    if (tradeWithSomeShop(call, shop, Code::notForSale, [&](EntityId some) {
            return buyNamed(call.act, some, name, call.whole("count").value_or(1));
        })) {
        return true;
    }
    if (call.act.outcome.code != Code::notForSale || call.resolve.isKnownItem(name.name())) {
        return false;
    }
    if (call.isPlayers()) {
        call.act.outcome.namesUnknownItem = true;
        call.act.outcome.message += call.resolve.suggestItemInSight(name.name());
        return false;
    }
    return name.name().find(':') == std::string_view::npos &&
           call.resolve.refuseNoStack(name.name(), "for sale");
}

bool sell(Call& call) {
    const bool namesShop = call.find("to") != nullptr;
    const EntityId shop = namesShop ? call.entity("to") : EntityId();
    const auto slot = shop || !namesShop ? call.stack(Resolver::Preference::expendable) : std::nullopt;
    return slot && tradeWithSomeShop(call, shop, Code::notWanted, [&](EntityId some) {
               return sellStack(call.act, some, *slot, call.whole("count").value_or(1));
           });
}

const std::string& nameOfWare(const World& world, const Stack& stack) {
    const ItemDef& item = world[stack.item];
    const std::string& shown = nameOf(world, stack);
    if (isUnidentified(world, stack) || (item.hasOwnName && shown == item.displayName)) {
        return shown;
    }
    return stack.entity ? world[stack.entity].id : item.id;
}

/// Calls `visit(move)` for each kind of ware that a step can ask for. If a ware's name would resolve to an
/// earlier ware, the move's `host` is the ware's slot.
template <class Visit>
void forEachPurchase(const World& world, EntityId customer, EntityId shop, Visit visit) {
    KindSet kinds;
    std::set<ItemId> earlierItems;
    std::set<std::string> earlierNames;
    if (!isShopFor(world, shop, customer)) {
        return;
    }
    const ContainerId stock = world[shop].containers().inventory;
    for (const Ware& ware : waresOf(world, shop)) {
        if (kinds.contains(ware.stack)) {
            continue;
        }
        const std::string name = foldCase(nameOfWare(world, ware.stack));
        const bool isTaken = earlierNames.contains(name) ||
                             std::ranges::any_of(itemsCalled(world, name),
                                                 [&](ItemId item) { return earlierItems.contains(item); });
        const SlotRef slot =
            ware.isEndless() && stock ? SlotRef{stock, world[stock].size() + ware.endlessIndex} : ware.slot;
        visit(Move{
            .stack = ware.slot, .host = isTaken ? slot : SlotRef{}, .entity = shop, .item = ware.stack.item});
        kinds.insert(ware.stack);
        earlierItems.insert(ware.stack.item);
        earlierNames.insert(
            {foldCase(nameOf(world, ware.stack)), ware.stack.entity ? world[ware.stack.entity].id : name});
    }
}

Stack stackBoughtBy(const World& world, const Move& move) {
    return move.stack.container ? world[move.stack] : Stack{move.item, 1, {}, {}};
}

void offerPurchases(Offers& offers) {
    if (offers.world.catalog().hasPrices()) {
        for (const EntityId shop : offers.inReach()) {
            forEachPurchase(offers.world, offers.actor, shop, [&](const Move& move) { offers.offer(move); });
        }
    }
}

void hintPurchases(Hints& hints, EntityId shop) {
    if (hints.world.catalog().hasPrices()) {
        forEachPurchase(hints.world, hints.actor, shop, [&](const Move& move) { hints.add(move); });
    }
}

void offerLargerPurchases(Offers& offers) {
    if (!offers.world.catalog().hasPrices()) {
        return;
    }
    for (const EntityId shop : offers.inReach()) {
        forEachPurchase(offers.world, offers.actor, shop, [&](Move move) {
            for (move.count = 2; move.count <= limits::count && offers.offer(move); ++move.count) {
            }
        });
    }
}

bool buyBy(Act& act, const Move& move) {
    const Stack stack = stackBoughtBy(act.world, move);
    if (move.count > 1) {
        // Buy by name, as the step would, because the copies may come from several stacks.
        const std::string name =
            foldCase(move.host.container ? slotOfWare(act.world, move.host) : nameOfWare(act.world, stack));
        return buyNamed(act, move.entity, StackName(act.world, name, act.role), move.count);
    }
    const Ware ware{stack, move.stack,
                    *askingPrice(*act.world[move.entity].traits().shop, act.world[move.item])};
    return buyWares(act, move.entity, std::span(&ware, 1), 1);
}

void sayBuy(const Phrasing& say, std::string& out, const Move& move) {
    appendName(out += "buy ", move.host.container ? slotOfWare(say.world, move.host)
                                                  : nameOfWare(say.world, stackBoughtBy(say.world, move)));
    Phrasing::appendCount(out, move);
    say.appendEntity(out += " from ", move.entity);
}

void offerSales(Offers& offers) {
    if (!offers.world.catalog().hasPrices()) {
        return;
    }
    for (const EntityId shop : offers.inReach()) {
        if (isShopFor(offers.world, shop, offers.actor)) {
            offers.offerEach(offers.own(), {.entity = shop}, [](const ItemDef& item, const Stack& /*stack*/) {
                return item.price.has_value();
            });
        }
    }
}

void offerLargerSales(Offers& offers) {
    if (!offers.world.catalog().hasPrices()) {
        return;
    }
    for (const EntityId shop : offers.inReach()) {
        if (!isShopFor(offers.world, shop, offers.actor)) {
            continue;
        }
        for (const auto& [slot, stack] : offers.own()) {
            for (Move move{.stack = slot, .entity = shop, .count = 2};
                 move.count <= stack.count && offers.offer(move);) {
                ++move.count;
            }
        }
    }
}

void saySell(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "sell ", move.stack, true);
    Phrasing::appendCount(out, move);
    say.appendEntity(out += " to ", move.entity);
}

constexpr MoveKind buyMove = {
    .turn = 170,
    .purpose = Purpose::buys,
    .offer = offerPurchases,
    .offerVariants = offerLargerPurchases,
    .rule = buyBy,
    .words = sayBuy,
    .hints = {{{70, hintPurchases}}},
};

constexpr MoveKind sellMove = {
    .turn = 180,
    .purpose = Purpose::sells,
    .offer = offerSales,
    .offerVariants = offerLargerSales,
    .rule = [](Act& act,
               const Move& move) { return sellStack(act, move.entity, move.stack, std::max(move.count, 1)); },
    .words = saySell,
};

}  // namespace

std::span<const VerbRow> tradeVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"buy ITEM [COUNT] [from ENTITY]",
         Audience::player,
         buy,
         "`buy` purchases COUNT copies (by default 1), all or nothing. The default seller is the first shop "
         "in reach that would sell them.",
         "buy bread 2",
         {.move = &buyMove}},
        {"sell STACK [COUNT] [to ENTITY]",
         Audience::player,
         sell,
         "`sell` trades COUNT copies (by default 1) for coins, all or nothing. The default buyer is the "
         "first shop in reach that would buy them.",
         "sell ruby to grocer",
         {.move = &sellMove}},
    });
    return rows;
}

}  // namespace satchel::core
