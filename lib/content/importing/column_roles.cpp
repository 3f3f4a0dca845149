#include "importing/column_roles.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "sources/cell_marks.hpp"

namespace satchel::core {
namespace {

struct RoleNames {
    ColumnRole role;
    /// Separated by spaces and in the form of `plainColumnName`, with the surest name first.
    std::string_view names;
};

constexpr auto roleNames = std::to_array<RoleNames>({
    {ColumnRole::id,
     "id recipeid --- rowname key code identifier uid internalname slug guid index idx no num number 아이디 "
     "코드 번호 编号 番号"},
    {ColumnRole::name,
     "displayname name title label nameen englishname recipename item 이름 名称 名字 名前 nom nombre nome "
     "bezeichnung название"},
    {ColumnRole::description,
     "description desc tooltip flavortext flavor info explanation 설명 描述 説明 beschreibung descripcion "
     "описание"},
    {ColumnRole::maxStack,
     "maxstack maxstacksize stacksize stacklimit stackmax maxstacks maxstackamount maxstackcount maxcount "
     "maxamount maxquantity maxqty maxnum stack stackcount stackamount 최대개수 최대수량 堆叠上限"},
    {ColumnRole::stackable, "stackable isstackable bisstackable bstackable canstack stackeable isstackeable"},
    {ColumnRole::weight, "weight weightkg mass 무게 重量 gewicht poids peso вес"},
    {ColumnRole::price,
     "price buyprice baseprice purchaseprice cost buycost goldcost costquantity costamount value basevalue "
     "goldvalue worth buy 가격 구매가격 价格 価格 preis prix precio цена"},
    {ColumnRole::sellPrice, "sellprice sellingprice saleprice sellvalue sellcost sell 판매가격"},
    {ColumnRole::width, "width gridwidth sizex"},
    {ColumnRole::height, "height gridheight sizey"},
    {ColumnRole::rarity, "rarity quality grade 등급 品质"},
    {ColumnRole::icon, "icon iconpath iconname"},
    {ColumnRole::durability, "maxdurability durability 내구도"},
    {ColumnRole::charges, "maxcharges charges maxuses"},
    {ColumnRole::quest, "quest questitem isquest isquestitem keyitem iskeyitem"},
    {ColumnRole::tags,
     "tags tag gameplaytags gameplaytag type category categories kind subtype subcategory 타입 종류 类型 "
     "種類 typ tipo тип"},
    {ColumnRole::slot,
     "slot equipslot equipmentslot slottype equiptype equipcategory equipmenttype bodypart 부위"},
    {ColumnRole::stat,
     "damage dmg attack atk attackpower defense defence def armor armour strength dexterity agility "
     "intelligence luck speed 공격력 방어력 데미지"},
    {ColumnRole::heal,
     "heal healing healhp potionhealth healamount healvalue restorehp hprestore healthrestore restorehealth "
     "addhealth 회복량"},
    {ColumnRole::health, "maxhealth maxhp health hp hitpoints 체력"},
    {ColumnRole::seconds,
     "seconds crafttime craftingtime timetocraft craftduration craftingduration craftseconds productiontime "
     "time duration"},
    {ColumnRole::inputs,
     "inputs ingredients needs materials requireditems requiredmaterials craftingrecipe craftrecipe recipe "
     "components reagents input inputitems inputitem inputid ingredient ingredientid ingredientids "
     "requirements requiredingredients requiredresources craftingmaterials craftingingredients 재료 "
     "材料"},
    {ColumnRole::output,
     "output outputs outputid outputitem outputitemid result resultid resultitem resultitemid makes product "
     "products productid results outputitems resultitems produces crafts crafteditem creates outputname "
     "resultname productname 결과"},
});

struct SlotKinds {
    std::string_view slot;
    std::string_view kinds;
};

constexpr auto slotKinds = std::to_array<SlotKinds>({
    {"mainhand",
     "mainhand righthand weapon weapons sword axe bow dagger mace spear staff wand gun melee ranged 무기 "
     "武器"},
    {"offhand", "offhand lefthand shield shields 방패"},
    {"head", "head helmet helm hat 투구"},
    {"body", "body chest torso armor armour armors chestplate 방어구 갑옷"},
    {"hands", "hands gloves glove gauntlets"},
    {"feet", "feet boots shoes"},
    {"legs", "legs leggings pants"},
    {"ring", "ring rings finger 반지"},
    {"neck", "neck amulet necklace accessory 목걸이"},
});

std::optional<std::size_t> placeAmong(std::string_view words, std::string_view word) {
    const std::vector<std::string_view> all = splitAt(words, ' ');
    const auto found = std::ranges::find(all, word);
    return found == all.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - all.begin()));
}

/// `GoldPrice` and `price_single` both have two words.
Words wordsOfName(std::string_view name) {
    Words words;
    char previous = ' ';
    for (const char letter : name) {
        if (isAsciiLetter(letter) && (!isAsciiLetter(previous) || (toLowerAscii(letter) != letter &&
                                                                   toLowerAscii(previous) == previous))) {
            words.emplace_back();
        }
        if (isAsciiLetter(letter)) {
            words.back() += toLowerAscii(letter);
        }
        previous = letter;
    }
    return words;
}

/// The role of a name that has a telling word beside words that do not change its meaning.
std::optional<ColumnRole> roleOfCompound(std::string_view name) {
    struct Compound {
        ColumnRole role;
        /// The name must have a word of each of these two lists.
        std::string_view first;
        std::string_view second;
    };
    constexpr auto compounds = std::to_array<Compound>({
        {ColumnRole::sellPrice, "sell selling sale resale", "price value cost gold amount"},
        {ColumnRole::price, "price", "price"},
        {ColumnRole::price, "gold coin coins money buy purchase shop", "cost value worth"},
        {ColumnRole::maxStack, "stack stacks pile stacked", "max maximum size limit cap capacity"},
        {ColumnRole::weight, "weight mass", "weight mass"},
        {ColumnRole::durability, "durability", "durability"},
        {ColumnRole::description, "description desc", "description desc"},
        {ColumnRole::name, "name", "display show shown english en ui"},
    });
    constexpr std::string_view harmless =
        "m item base default single unit each per one in gold coin coins money buy purchase shop vendor num "
        "number count amount size kg lbs max maximum text short";
    const Words words = wordsOfName(name);
    for (const Compound& compound : compounds) {
        const auto isAmong = [](std::string_view list) {
            return [list](const std::string& word) { return placeAmong(list, word).has_value(); };
        };
        const auto isKnown = [&](const std::string& word) {
            return isAmong(compound.first)(word) || isAmong(compound.second)(word) || isAmong(harmless)(word);
        };
        const bool isABound = contains(words, "max") && compound.role != ColumnRole::maxStack &&
                              compound.role != ColumnRole::durability;
        if (std::ranges::any_of(words, isAmong(compound.first)) &&
            std::ranges::any_of(words, isAmong(compound.second)) && std::ranges::all_of(words, isKnown) &&
            !isABound && name.find_first_of("0123456789/") == std::string_view::npos) {
            return compound.role;
        }
    }
    return std::nullopt;
}

}  // namespace

std::string plainColumnName(std::string_view name) {
    name = name.substr(0, name.find_first_of("([:", 1));
    name.remove_prefix(name.starts_with("m_") ? 2 : 0);
    std::string plain = foldCase(name);
    std::erase_if(
        plain, [&](char letter) { return name != "---" && contains(std::string_view(" _-./#*\n"), letter); });
    for (const std::string_view prefix : {"item", "아이템"}) {
        plain.erase(0, plain.starts_with(prefix) && plain.size() > prefix.size() + 1 ? prefix.size() : 0);
    }
    return plain;
}

std::optional<RoleMatch> roleOfColumn(std::string_view name) {
    // A key inside a list does not describe the row, and nor does the name of its script.
    if (name.find("/*") != std::string_view::npos || contains(name, '$')) {
        return std::nullopt;
    }
    // Unity gives every asset its file's name under this key.
    if (constexpr std::size_t doubtOfFileName = 60; name == "m_Name") {
        return RoleMatch{ColumnRole::name, doubtOfFileName};
    }
    const std::string plain = plainColumnName(name);
    for (const auto& [role, names] : roleNames) {
        if (const std::optional<std::size_t> place = placeAmong(names, plain)) {
            return RoleMatch{role, *place};
        }
    }
    constexpr std::size_t doubtOfCompound = 50;
    if (const std::optional<ColumnRole> role = roleOfCompound(name)) {
        return RoleMatch{*role, doubtOfCompound};
    }
    // A key under a key that has a role itself does not describe the row.
    const std::size_t slash = name.find('/');
    if (slash == std::string_view::npos || parseDigits(name.substr(0, slash)) ||
        roleOfColumn(name.substr(0, slash))) {
        return std::nullopt;
    }
    constexpr std::size_t doubtOfNesting = 100;
    const std::optional<RoleMatch> inner = roleOfColumn(name.substr(slash + 1));
    const bool isOwn = inner && inner->role != ColumnRole::id && inner->role != ColumnRole::tags &&
                       !name.ends_with("/value");
    return isOwn ? std::optional(RoleMatch{inner->role, inner->doubt + doubtOfNesting}) : std::nullopt;
}

bool isSureColumnName(std::string_view name, bool isFirstColumn) {
    const std::optional<RoleMatch> match = roleOfColumn(name);
    const std::string plain = plainColumnName(name);
    return match && (match->role == ColumnRole::id || match->role == ColumnRole::name) &&
           !placeAmong("key code slug index no num number title label", plain) &&
           (isFirstColumn || plain != "item");
}

std::optional<StackColumnName> stackColumnNameOf(std::string_view name) {
    using Side = StackColumnName::Side;
    std::string rest = withoutStyle(name.substr(0, name.find('(', 1)));
    std::erase_if(rest, [](char letter) { return contains(std::string_view("/.#[]\n"), letter); });
    const std::size_t start = std::min(rest.find_first_of("0123456789"), rest.size());
    const std::size_t length = rest.find_first_not_of("0123456789", start) - start;
    const std::optional<std::int64_t> number = parseDigits(rest.substr(start, length));
    rest.erase(start, length);
    const auto takes = [&](std::string_view words) {
        const std::vector<std::string_view> all = splitAt(words, ' ');
        const auto found =
            std::ranges::find_if(all, [&](std::string_view word) { return rest.starts_with(word); });
        rest.erase(0, found != all.end() ? found->size() : 0);
        return found != all.end();
    };
    const bool isRequired = takes("required needs need req");
    const bool isInput = takes(
                             "ingredients ingredient materials material inputs input components component "
                             "resource reagents reagent mat 재료") ||
                         isRequired;
    const bool isYield = !isInput && takes("yield");
    const bool isOutput =
        isYield ||
        (!isInput && takes("outputs output results result products product makes make crafted craft 결과"));
    const bool isItem = takes("items item");
    const bool isCount =
        takes("counts count amounts amount quantities quantity qty number num 개수 수량") || isYield;
    takes("id name");
    const Side side = isInput ? Side::input : isOutput ? Side::output : Side::unstated;
    // A column that is called only `Number` holds ids, not counts.
    const bool isPart = side != Side::unstated || isItem || (isCount && (number || !roleOfColumn(name)));
    return rest.empty() && isPart ? std::optional(StackColumnName{side, number, isCount}) : std::nullopt;
}

bool mentionsAnyOf(std::string_view name, std::string_view texts) {
    const std::string plain = withoutStyle(name);
    return std::ranges::any_of(splitAt(texts, ' '),
                               [&](std::string_view text) { return plain.find(text) != std::string::npos; });
}

bool isNamedForRecipes(std::string_view name) {
    return mentionsAnyOf(name, "recipe rezept recette receta рецепт 레시피 配方 レシピ") ||
           placeAmong("craft crafts crafting", withoutStyle(name));
}

bool isNamedForLoot(std::string_view name) {
    return mentionsAnyOf(name, "loot drop treasure reward 드랍 드롭 掉落 ドロップ");
}

bool isNamedForShops(std::string_view name) {
    return (mentionsAnyOf(name, "shop store merchant vendor trader 상점 商店 ショップ") &&
            !mentionsAnyOf(name, "restore stored workshop"));
}

bool isNamedForItems(std::string_view name) {
    return mentionsAnyOf(name,
                         "item weapon armor armour equip tool consumable potion food ingredient gear ammo "
                         "아이템 道具 物品") &&
           !mentionsAnyOf(name,
                          "database list table effect type categor slot stack tag manager config setting "
                          "event action pool anim sound toolt toolbar rarity modifier spawn");
}

std::string_view slotOfKind(std::string_view kind) {
    kind.remove_suffix(kind.ends_with('.') ? 1 : 0);
    // Unreal and C# write an enum's name before its value.
    const std::string plain = withoutStyle(kind.substr(kind.find_last_of(":.") + 1));
    const auto found = std::ranges::find_if(
        slotKinds, [&](const SlotKinds& row) { return placeAmong(row.kinds, plain).has_value(); });
    return found != slotKinds.end() ? found->slot : "";
}

bool isTypeName(std::string_view cell) {
    return placeAmong("int int32 uint long integer float str string", foldCase(cell)).has_value();
}

bool isRemark(std::string_view cell) {
    return (isDivider(cell) && !isErrorValue(cell)) || isTypeName(cell);
}

}  // namespace satchel::core
