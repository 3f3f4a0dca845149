#include "games/pack_recipe.hpp"

#include <algorithm>
#include <array>
#include "base/formatted.hpp"
#include "base/limits.hpp"
#include "games/pack_conditions.hpp"

namespace satchel::core {

namespace {

/// These keys say how a recipe is shown, how long it takes, or which station or fuel it needs. None of
/// them changes which items it takes and gives.
constexpr auto harmlessRecipeKeys = std::to_array<std::string_view>(
    {"type", "group", "category", "show_notification", "recipe_book_tab", "sound", "experience",
     "cookingtime", "cookingTime", "cooking_time", "processingTime", "processing_time", "time", "duration",
     "energy", "heatRequirement", "heat_requirement", "acceptMirrored", "accept_mirrored"});
constexpr auto ingredientKeys =
    std::to_array<std::string_view>({"ingredient", "template", "base", "addition", "input"});
constexpr auto resultKeys = std::to_array<std::string_view>({"result", "results", "output"});

class PackRecipeReader {
public:
    explicit PackRecipeReader(const Value& document)
        : document_(document), type_(withoutUsualNamespace(document["type"].text())) {}

    PackRecipe read() {
        for (const Member& member : document_.members()) {
            readKey(member.key, member.value);
        }
        // A cooking pot uses up one container, such as a bowl, for each serving.
        if (const Value& container = document_["container"]; !container.isEmpty()) {
            const auto isSure = [](const Value& output) { return output["chance"].isNull(); };
            requirePlain(std::ranges::count_if(recipe_.outputs, isSure) == 1 &&
                         isSure(recipe_.outputs.front()) && container.find("count") == nullptr);
            const Value servings = recipe_.outputs.empty() ? Value() : recipe_.outputs.front()["count"];
            addIngredient(
                container["id"].isText() && container.members().size() == 1 ? container["id"] : container,
                servings.isNumber() ? servings.number() : 1);
        }
        requirePlain(!recipe_.outputs.empty() &&
                     !std::ranges::all_of(recipe_.ingredients, &PackIngredient::isTool) &&
                     recipe_.outputs.size() <= limits::recipeParts);
        if (!unknownKey_.empty()) {
            recipe_.whyNot = formatted("of the type {} with the key {}, which Satchel does not read",
                                       cite(document_["type"].text()), cite(unknownKey_));
        } else if (!isPlain_) {
            recipe_.whyNot = formatted("of the type {}, which has no plain ingredients and result",
                                       cite(document_["type"].text()));
        }
        return std::move(recipe_);
    }

private:
    bool isOfAMod() const { return type_.find(':') != std::string::npos; }
    void requirePlain(bool holds) { isPlain_ = isPlain_ && holds; }

    void noteUnknown(const std::string& key) {
        if (unknownKey_.empty() && !isRemarkKey(key)) {
            unknownKey_ = key;
        }
    }

    void allowOnly(const Value& map, std::initializer_list<std::string_view> keys) {
        for (const Member& member : map.members()) {
            const bool addsNoData =
                (member.key == "components" || member.key == "nbt") && member.value.isEmpty();
            if (!contains(keys, member.key) && !addsNoData) {
                noteUnknown(member.key);
            }
        }
    }

    void readKey(const std::string& key, const Value& value) {
        if (key == "key") {
            readShape();
        } else if (key == "tool") {
            readTool(value);
        } else if (key == "pattern") {
            requirePlain(document_["key"].isMap());
        } else if (key == "ingredients") {
            requirePlain(value.isList());
            for (const Value& ingredient : value.elements()) {
                addIngredient(ingredient, 1);
            }
        } else if (contains(ingredientKeys, key) || (key == "material" && type_ == "crafting_transmute")) {
            // Under `input`, some mods list alternatives and others list several ingredients.
            requirePlain(!(isOfAMod() && key == "input" && value.elements().size() > 1));
            if (!value.isEmpty()) {
                addIngredient(value, 1);
            }
        } else if (contains(resultKeys, key)) {
            for (const Value& result : value.oneOrMore()) {
                addResult(result);
            }
        } else if (!(key == "count" && document_["result"].isText()) && key != "container" &&
                   !contains(harmlessRecipeKeys, key) && !isConditionsKey(key)) {
            noteUnknown(key);
        }
    }

    /// Of a tool's choices, only items and tags are read. Others ask what an item can do, which only the game
    /// knows.
    void readTool(const Value& written) {
        Value::List choices = written.oneOrMore();
        std::erase_if(choices, [](const Value& choice) {
            return !choice.isText() &&
                   !(choice.members().size() == 1 && (choice["item"].isText() || choice["tag"].isText()));
        });
        if (choices.empty()) {
            recipe_.unreadTool = written.position();
            return;
        }
        PackIngredient& tool =
            recipe_.ingredients.emplace_back(PackIngredient{{}, {}, 1, written.position(), true});
        addChoices(choices, tool);
    }

    void readShape() {
        std::map<std::string, int, std::less<>> uses;
        for (const Value& row : document_["pattern"].elements()) {
            requirePlain(row.isText());
            for (std::string_view rest = row.text(); !rest.empty();) {
                const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
                const std::string symbol(rest.begin(),
                                         std::find_if(rest.begin() + 1, rest.end(), startsCharacter));
                ++uses[symbol];
                rest.remove_prefix(symbol.size());
            }
        }
        uses.erase(" ");
        requirePlain(!uses.empty());
        for (const Member& symbol : document_["key"].members()) {
            if (const auto used = uses.extract(symbol.key)) {
                addIngredient(symbol.value, used.mapped());
            }
        }
        requirePlain(uses.empty());
    }

    Value mention(const Value& id) {
        recipe_.mentioned.push_back(Value(withoutUsualNamespace(id.text())).at(id.position()));
        return recipe_.mentioned.back();
    }

    /// Sorts the choices of an ingredient into items and tags.
    void addChoices(const Value& written, PackIngredient& ingredient) {
        if (written.isList()) {
            for (const Value& choice : written.elements()) {
                requirePlain(choice["count"].isNull() || choice["count"] == Value(1));
                addChoices(choice, ingredient);
            }
            return;
        }
        const std::string_view form = written.find("ingredient") != nullptr ? "ingredient"
                                      : written.find("tag") != nullptr      ? "tag"
                                                                            : "item";
        allowOnly(written, {form, "count"});
        const Value& named = written.isText() ? written : written[form];
        if (form == "ingredient") {
            requirePlain(named["count"].isNull());
            addChoices(named, ingredient);
        } else if (!named.isText()) {
            requirePlain(false);
        } else if (const bool hasMark = named.text().starts_with('#'); hasMark || form == "tag") {
            ingredient.tags.push_back(withoutUsualNamespace(named.text().substr(hasMark ? 1 : 0)));
        } else {
            ingredient.items.insert(mention(named).text());
        }
    }

    void addIngredient(const Value& written, double times) {
        const Value& count = written["count"];
        requirePlain(count.isNull() || count.isNumber());
        // Minecraft's own recipe types take one item for each ingredient, and ignore its `count`.
        PackIngredient ingredient{
            {}, {}, times * (count.isNumber() && isOfAMod() ? count.number() : 1), written.position()};
        addChoices(written, ingredient);
        requirePlain(!ingredient.items.empty() || !ingredient.tags.empty());
        recipe_.ingredients.push_back(std::move(ingredient));
    }

    void addResult(const Value& result) {
        const bool isWrapped = result["item"].isMap();
        const Value& stack = isWrapped ? result["item"] : result;
        const std::string_view idKey = stack.find("item") != nullptr ? "item" : "id";
        if (isWrapped) {
            allowOnly(result, {"item", "chance"});
            allowOnly(stack, {idKey, "count"});
        } else {
            allowOnly(stack, {idKey, "count", "chance"});
        }
        const Value& id = stack.isText() ? stack : stack[idKey];
        const Value& chance = result["chance"];
        if (!id.isText() || id.text().starts_with('#') || withoutUsualNamespace(id.text()) == "air") {
            requirePlain(false);
            return;
        }
        // Any other chance is a weight, a percentage or a count, depending on the mod.
        requirePlain(chance.isNull() || (chance.isNumber() && chance.number() >= 0 && chance.number() <= 1));
        const Value& count = stack.isText() ? document_["count"] : stack["count"];
        recipe_.outputs.push_back(Value::map()
                                      .add("item", mention(id))
                                      .addUnlessEmpty("count", count)
                                      .addUnlessEmpty("chance", chance == Value(1) ? Value() : chance)
                                      .at(result.position()));
    }

    const Value& document_;
    std::string type_;
    PackRecipe recipe_;
    bool isPlain_ = true;
    std::string unknownKey_;
};

/// The `item`, `tag` or `any` key of an input. The value is null if no item matches the ingredient.
Member choiceOf(const PackIngredient& ingredient, PackTags& tags) {
    if (ingredient.items.empty() && ingredient.tags.size() == 1) {
        const std::string& tag = ingredient.tags.front();
        return {"tag", tags.itemsOf(tag).empty() ? Value() : Value(tag)};
    }
    std::set<std::string> items = ingredient.items;
    for (const std::string& tag : ingredient.tags) {
        items.insert(tags.itemsOf(tag).begin(), tags.itemsOf(tag).end());
    }
    return items.size() == 1 ? Member{"item", *items.begin()}
                             : Member{"any", items.empty() ? Value() : Value::listOf(items)};
}

}  // namespace

PackRecipe readPackRecipe(const Value& document) {
    return PackRecipeReader(document).read();
}

Value definitionOf(PackRecipe& recipe, PackTags& tags) {
    Value::List inputs;
    for (const PackIngredient& ingredient : recipe.ingredients) {
        const Member choice = choiceOf(ingredient, tags);
        if (ingredient.isTool && choice.value.isNull()) {
            recipe.unreadTool = ingredient.position;
            continue;
        }
        if (ingredient.isTool) {
            inputs.push_back(Value::map().addMember(choice).add("keep", true).at(ingredient.position));
            continue;
        }
        if (choice.value.isNull()) {
            recipe.whyNot = formatted("that needs the tag {}, for which no pack has an item",
                                      cite(ingredient.tags.front()));
            return {};
        }
        auto same = std::ranges::find_if(inputs, [&](const Value& input) {
            return input[choice.key] == choice.value && !input["keep"].isTrue();
        });
        if (same == inputs.end()) {
            same = inputs.insert(same, Value::map().addMember(choice).at(ingredient.position));
        }
        same->set("count", Value((*same)["count"].number() + ingredient.count).at(ingredient.position));
        if (inputs.size() > limits::recipeParts) {
            recipe.whyNot = formatted("whose ingredients pass the limit of {}", limits::recipeParts);
            return {};
        }
    }
    return Value::map().add("inputs", std::move(inputs)).add("outputs", recipe.outputs);
}

}  // namespace satchel::core
