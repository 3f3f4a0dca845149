#include "sources/pack_recipe.hpp"

#include <algorithm>
#include "base/formatted.hpp"
#include "base/limits.hpp"

namespace satchel::core {

namespace {

class PackRecipeReader {
public:
    PackRecipeReader(const Value& document, PackTags& tags) : document_(document), tags_(tags) {}

    PackRecipe read() {
        readInputs();
        for (const std::string_view key : {"result", "results", "output"}) {
            const Value& results = document_[key];
            for (const Value& result : results.isList() ? results.elements() : Value::List{results}) {
                addOutput(result);
            }
        }
        if (!isPlain_ || outputs_.empty() || (inputs_.empty() && undefinedTag_.empty()) ||
            std::max(inputs_.size(), outputs_.size()) > limits::recipeParts) {
            recipe_.whyNot = formatted("of the type {}, which has no plain ingredients and result",
                                       cite(document_["type"].text()));
        } else if (!undefinedTag_.empty()) {
            recipe_.whyNot =
                formatted("that needs the tag {}, for which no pack has an item", cite(undefinedTag_));
        } else {
            recipe_.definition.add("inputs", std::move(inputs_))
                .add("outputs", std::move(outputs_))
                .at(document_.position());
        }
        return std::move(recipe_);
    }

private:
    void readInputs() {
        for (const Member& symbol : document_["key"].members()) {
            int count = 0;
            for (const Value& row : document_["pattern"].elements()) {
                for (std::size_t at = row.text().find(symbol.key);
                     !symbol.key.empty() && at != std::string::npos;
                     at = row.text().find(symbol.key, at + 1)) {
                    ++count;
                }
            }
            addInput(symbol.value, count);
        }
        for (const Value& ingredient : document_["ingredients"].elements()) {
            addInput(ingredient, 1);
        }
        for (const std::string_view key :
             {"ingredient", "template", "base", "addition", "input", "material"}) {
            addInput(document_[key], document_[key].isEmpty() ? 0 : 1);
        }
    }

    Value mention(const Value& id) {
        recipe_.mentioned.push_back(Value(withoutUsualNamespace(id.text())).at(id.position()));
        return recipe_.mentioned.back();
    }

    /// Sorts the choices of an ingredient into items and tags.
    void addChoices(const Value& ingredient, std::set<std::string>& items, Words& tags) {
        const bool isOfAMod = ingredient.find("type") != nullptr || ingredient.find("fabric:type") != nullptr;
        const Value& item = ingredient.isText() ? ingredient : ingredient["item"];
        if (ingredient.isList()) {
            for (const Value& choice : ingredient.elements()) {
                addChoices(choice, items, tags);
            }
        } else if (!isOfAMod && (ingredient["tag"].isText() || item.text().starts_with('#'))) {
            tags.push_back(
                withoutUsualNamespace(item.isText() ? item.text().substr(1) : ingredient["tag"].text()));
        } else if (!isOfAMod && item.isText()) {
            items.insert(mention(item).text());
        } else if (!isOfAMod && !ingredient["ingredient"].isEmpty()) {
            addChoices(ingredient["ingredient"], items, tags);
        } else {
            isPlain_ = false;
        }
    }

    void addInput(const Value& ingredient, int times) {
        if (times == 0) {
            return;
        }
        std::set<std::string> items;
        Words tags;
        addChoices(ingredient, items, tags);
        const bool isOneTag = items.empty() && tags.size() == 1 && !tags_.itemsOf(tags.front()).empty();
        if (!isOneTag) {
            for (const std::string& tag : tags) {
                items.insert(tags_.itemsOf(tag).begin(), tags_.itemsOf(tag).end());
            }
        }
        if (!isOneTag && items.empty()) {
            isPlain_ = isPlain_ && !tags.empty();
            undefinedTag_ = undefinedTag_.empty() && !tags.empty() ? tags.front() : undefinedTag_;
            return;
        }
        const Member what = isOneTag            ? Member{"tag", tags.front()}
                            : items.size() == 1 ? Member{"item", *items.begin()}
                                                : Member{"any", Value::listOf(items)};
        auto same =
            std::ranges::find_if(inputs_, [&](const Value& input) { return input[what.key] == what.value; });
        same = same != inputs_.end()
                   ? same
                   : inputs_.insert(same, Value::map().addMember(what).at(ingredient.position()));
        const double count = (*same)["count"].number() +
                             times * (ingredient["count"].isNumber() ? ingredient["count"].number() : 1);
        same->set("count", Value(count).at(ingredient.position()));
        isPlain_ = isPlain_ && inputs_.size() <= limits::recipeParts;
    }

    void addOutput(const Value& result) {
        const Value& stack = result["item"].isMap() ? result["item"] : result;
        const Value& id = stack.isText() ? stack : stack[stack.find("item") != nullptr ? "item" : "id"];
        const bool comesByChance = result["chance"].isNumber() && result["chance"].number() < 1;
        // What has an amount is a fluid.
        if (id.isText() && !comesByChance && stack.find("amount") == nullptr) {
            const Value& count = stack.isText() ? document_["count"] : stack["count"];
            outputs_.push_back(
                Value::map().add("item", mention(id)).addUnlessEmpty("count", count).at(result.position()));
        }
    }

    const Value& document_;
    PackTags& tags_;
    PackRecipe recipe_;
    Value::List inputs_;
    Value::List outputs_;
    bool isPlain_ = true;
    std::string undefinedTag_;
};

}  // namespace

PackRecipe readPackRecipe(const Value& document, PackTags& tags) {
    return PackRecipeReader(document, tags).read();
}

}  // namespace satchel::core
