#include "sources/whole_batch.hpp"

#include <cmath>
#include <numeric>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "formats/number_cell.hpp"

namespace satchel::core {

namespace {

/// The least factor that makes the count whole, or one past the limit. The tolerance lets a third be written
/// with the digits that a program prints.
int denominatorOf(double count) {
    constexpr double tolerance = 1e-9;
    int factor = 1;
    while (factor <= limits::wholeBatch &&
           (std::abs(count * factor - std::round(count * factor)) > tolerance || count * factor < 0.5)) {
        ++factor;
    }
    return factor;
}

void multiplyAt(Value& map, std::string_view key, int factor) {
    if (const Value amount = map[key]; amount.isNumber() && std::isfinite(amount.number())) {
        map.set(key, Value(decimalProduct(amount.number(), factor)).at(amount.position()));
    }
}

Value multipliedCount(const Value& count, int factor) {
    Value result = count.isNumber() ? Value(std::round(count.number() * factor))
                   : count.isNull() ? Value(factor)
                                    : count;
    if (count.isList()) {
        result = Value::list();
        for (const Value& end : count.elements()) {
            result.push(multipliedCount(end, factor));
        }
    }
    return result.at(count.position());
}

Value multipliedPart(const Value& written, int factor) {
    Value part = written.isScalar() ? Value::map().add("item", written).at(written.position()) : written;
    if (part["keep"].isTrue()) {
        multiplyAt(part, "wear", factor);
    } else if (part.isMap()) {
        part.set("count", multipliedCount(part["count"], factor));
    }
    return part;
}

}  // namespace

Value inWholeBatch(Value recipe) {
    int factor = 1;
    for (const char* side : {"inputs", "outputs"}) {
        for (const Value& part : recipe[side].elements()) {
            const Value& count = part["count"];
            factor = count.number() > 0 && !part["keep"].isTrue()
                         ? std::lcm(factor, denominatorOf(count.number()))
                         : factor;
            if (factor > limits::wholeBatch) {
                failAt(count.position(),
                       "{} is a fraction, and no batch within the limit of {} makes all the counts of this "
                       "recipe whole",
                       count.text(), limits::wholeBatch);
            }
        }
    }
    if (factor == 1) {
        return recipe;
    }
    for (const char* side : {"inputs", "outputs"}) {
        if (const Value parts = recipe[side]; parts.isList()) {
            Value multiplied = Value::list();
            for (const Value& part : parts.elements()) {
                multiplied.push(multipliedPart(part, factor));
            }
            recipe.set(side, multiplied.at(parts.position()));
        }
    }
    multiplyAt(recipe, "coins", factor);
    multiplyAt(recipe, "seconds", factor);
    return recipe;
}

}  // namespace satchel::core
