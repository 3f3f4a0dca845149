#include "base/shared_array.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "base/name_list.hpp"

namespace satchel::core {
namespace {

TEST(SharedArray, EachVersionKeepsItsValuesAndKnowsWhatDiffers) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same each time.
    std::vector<std::pair<SharedArray<int>, std::map<std::size_t, int>>> versions(1);
    for (int number = 1; number < 300; ++number) {
        auto [array, plain] = versions[random() % versions.size()];
        const std::size_t index = random() % (1U << (random() % 20));
        array.set(index, Shared(plain[index] = number));
        versions.emplace_back(array, plain);
    }
    for (const auto& [array, plain] : versions) {
        auto [other, patched] = versions[random() % versions.size()];
        array.forEachDifferentFrom(other, [&result = patched](std::size_t index, const Shared<int>& value) {
            if (value) {
                result[index] = *value;
            } else {
                result.erase(index);
            }
        });
        EXPECT_EQ(patched, plain);
        for (const auto& [index, value] : plain) {
            EXPECT_EQ(array[index].orEmpty(), value);
        }
    }
}

TEST(NameList, FindsASlipAtEitherEndAmongThousands) {
    NameList names;
    for (int number = 0; number < 5000; ++number) {
        names.insert("thing-" + std::to_string(number * 7919));
    }
    names.insert("potion");
    for (const char* misspelt : {"lotion", "potiom", "Ptoion"}) {
        Suggester suggester(misspelt);
        names.offerTo(suggester, misspelt);
        EXPECT_EQ(suggester.hint(), "; did you mean \"potion\"?") << misspelt;
    }
}

}  // namespace
}  // namespace satchel::core
