#include <gtest/gtest.h>

#include "room/ledger.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

std::string patchedPouchScene(const std::string& parts, const std::string& entities = "") {
    return "items: {ore: {maxStack: 9}, pouch: {entity: {holder: {}, inventory: {slots: 2}}}}\nsave: "
           "{include: [" +
           parts + "]}\nentities:\n  hero: {character: {}}\n" + entities;
}

const std::string crate = "  crate: {supporter: {}, inventory: {contents: [pouch]}}\n";

TEST(PatchedSaves, KeepBothEntitiesOfOneId) {
    for (const char* parts : {"inventory", "inventory, world"}) {
        Game old(patchedPouchScene(parts));
        old.run("add pouch\nadd ore 3 to pouch-1");
        Game patched(patchedPouchScene(parts, crate), old.value("save"));
        patched.run("reload\nexpect has pouch and has pouch in crate\nput pouch in crate");
        EXPECT_EQ(patched.stacks(patched.at("crate/inventory/slots/1/entity").text()), "0: ore ×3") << parts;
    }
}

TEST(PatchedSaves, KeepAnEntityThatThePatchNamesAsPlayDid) {
    Game old(patchedPouchScene("inventory, world"));
    old.run("add ore 3\ndrop ore");
    EXPECT_EQ(Game(patchedPouchScene("inventory, world", "  loot-1: {loot: ore}"), old.value("save")).loot(),
              "loot-1: ore ×1, loot-2: ore ×3");
}

TEST(PatchedSaves, DoNotReviveThePileWhoseIdPlayReused) {
    Game game(patchedPouchScene("inventory, world", "  loot-1: {loot: ore}"));
    game.run("take loot-1\ndrop ore\nreload");
    EXPECT_EQ(game.loot(), "loot-1: ore ×1");
}

TEST(PatchedSaves, DoNotRestockTheVeryEntityThatIsCarried) {
    Game old(patchedPouchScene("inventory", crate));
    old.run("take pouch\nreload\nreload\nexpect count pouch == 1 and not has pouch in crate");
    Game patched(
        patchedPouchScene("inventory", crate + "  box: {holder: {}, inventory: {contents: [pouch]}}"),
        old.value("save"));
    patched.run("expect has pouch and has pouch in box and not has pouch in crate");
}

TEST(PatchedSaves, KeepANewHoldersEntityThoughItsIdIsGone) {
    Game old(patchedPouchScene("inventory, world", crate));
    old.run("remove pouch from crate");
    Game patched(
        patchedPouchScene("inventory, world", crate + "  box: {holder: {}, inventory: {contents: [pouch]}}"),
        old.value("save"));
    patched.run("expect has pouch in box and not has pouch in crate");
}

TEST(PatchedSaves, WarnOfWhatTheSceneNoLongerHas) {
    const Game game("items: {axe: {}}\nentities: {hero: {character: {}}}", yaml(R"(
engine:
  inventory: {slots: [{item: axe, data: {enchantments: [keen]}}]}
  wallet: {coins: 3}
  character: {recipes: [stew], fields: {quest: {stage: 2}}})"));
    const std::string warnings = core::joinWith(game.warnings(), "\n");
    for (const char* lost : {"enchantment \"keen\"", "recipe \"stew\"", "3 coins", "\"quest.stage\""}) {
        EXPECT_NE(warnings.find(lost), std::string::npos) << warnings;
    }
}

TEST(GuestSaves, AreInTheSaveWhateverElseItCovers) {
    for (const char* parts :
         {"inventory", "inventory, world", "inventory, stats, health, wallet, cooldowns, character, world"}) {
        const std::string scene = patchedPouchScene(parts, "  eye: {item: ore}");
        Game game(scene);
        game.run("join ana\nas ana take eye\nleave ana\njoin bo\nadd ore 2 to bo");
        Game later(scene, game.value("save"));
        EXPECT_EQ(later.at("eye"), Value()) << parts;
        later.run("join ana\nleave bo\njoin bo");
        EXPECT_EQ(later.stacks("ana") + later.stacks("bo"), "0: ore ×1 (eye)0: ore ×2") << parts;
    }
}

TEST(GuestSaves, WarnAtLoadOfWhatAJoinWouldMeet) {
    const Value save =
        yaml("{engine: {}, $room: {ana: {engine: {inventory: {slots: [relic]}}}, bo: {engine: {}}}}");
    const Game game(patchedPouchScene("inventory", "  bo: {}"), save);
    ASSERT_EQ(game.warnings().size(), 2U);
    EXPECT_NE(game.warnings()[0].find("set aside \"relic\""), std::string::npos);
    EXPECT_NE(game.warnings()[1].find("bo cannot join"), std::string::npos);
}

TEST(GuestSaves, ObeyIncludeWhetherThePlayerIsThereOrNot) {
    Game game(patchedPouchScene("world"));
    game.run("join ana\nadd ore to ana\nleave ana\njoin ana\njoin bo\nadd ore to bo\nreload");
    EXPECT_EQ(game.stacks("ana") + game.stacks("bo"), "");
}

TEST(GuestSaves, ComeBackWhateverHasTakenTheirIds) {
    Game game(patchedPouchScene("inventory", "  eye: {item: ore}"));
    game.run("join ana\nas ana take eye\nadd pouch to ana\nleave ana\nspawn eye\nspawn pouch-1\njoin ana");
    EXPECT_EQ(game.stacks("ana"), "0: ore ×1 (eye), 1: pouch ×1 (pouch-3)");
}

TEST(GuestSaves, OfTheFirstReleaseOpenWholeAndOnce) {
    Game game(patchedPouchScene(
        "health", "  pack: {item: pouch, inventory: {contents: [{entity: purse}]}}\n  purse: {item: pouch}"));
    core::Ledger ledger(game.session());
    ledger.fold(yaml(R"(
time: 0
nextEntity: 1
entities: {pack: null, purse: {item: pouch, heldBy: pack, inventory: {slots: [ore]}}}
players:
  ana:
    engine:
      inventory:
        slots: [{item: pouch, entity: pack}]
        entities:
          pack: {item: pouch, heldBy: ana, inventory: {slots: [{item: pouch, entity: purse}]}}
          purse: {item: pouch, heldBy: pack, inventory: {slots: [ore]}})"));
    EXPECT_TRUE(ledger.applyTo(game.session()).empty());
    EXPECT_EQ(game.value("dump")["entities"].keys(), core::Words{"hero"});
    game.run("join ana");
    EXPECT_EQ(game.stacks("purse"), "0: ore ×1");
}

std::string kitScene(const std::string& entities) {
    return R"(
items:
  gem: {maxStack: 9}
  key: {}
  rag: {states: {flat: key}}
  kit: {states: {big: bigkit}, entity: {holder: {}, inventory: {slots: 2, contents: [{item: gem, count: 3}]}}}
  bigkit: {entity: {holder: {}, inventory: {slots: 4, contents: [{item: gem, count: 3}]}}}
entities:
  hero: {character: {}}
  )" + entities;
}

TEST(PatchedSaves, KeepACarriedEntityThatThePatchRemovedOrChanged) {
    Game old(kitScene("gift: {item: kit}"));
    old.run("take gift\ntake gem 1 from gift");
    for (const char* patch : {"", "gift: {item: bigkit}"}) {
        Game patched(kitScene(patch), old.value("save"));
        patched.run("reload");
        EXPECT_EQ(patched.stacks(), old.stacks()) << patch;
        EXPECT_EQ(patched.stacks("gift"), "0: gem ×2") << patch;
    }
}

TEST(PatchedSaves, KeepAnEntityAsWhatItWasTransformedInto) {
    for (const char* last : {"look", "drop bigkit"}) {
        Game game(kitScene("gift: {item: kit}"));
        game.run(std::string("take gift\ntransform kit to big\n") + last);
        EXPECT_EQ(Game(kitScene("gift: {item: kit}"), game.value("save")).value("hash"), game.value("hash"))
            << last;
    }
}

TEST(PatchedSaves, KeepACarriedEntityBesideANamesakeThatIsNotPortable) {
    Game old(kitScene("gift: {item: kit}"));
    old.run("take gift\ntake gem 1 from gift");
    for (const char* patch : {"gift: {loot: gem}", "gift: {holder: {}, inventory: {contents: [gem]}}"}) {
        Game patched(kitScene(patch), old.value("save"));
        patched.run("reload\nexpect count kit == 1");
        EXPECT_EQ(patched.stacks("gift-1"), "0: gem ×2") << patch;
        EXPECT_EQ(patched.at("gift"), Game(kitScene(patch)).at("gift")) << patch;
    }
}

TEST(PatchedSaves, KeepAPlainItemAndWhatItHeldApartFromANamesakeThatIsNotPortable) {
    Game old(kitScene("gift: {item: rag, holder: {}, inventory: {contents: [gem]}}"));
    old.run("take gift\ntransform rag to flat");
    for (const char* patch :
         {"gift: {loot: rag}", "gift: {holder: {}, inventory: {contents: [rag]}}", "gift: {place: {}}"}) {
        Game patched(kitScene(patch), old.value("save"));
        EXPECT_EQ(patched.stacks(), "0: key ×1, 1: gem ×1") << patch;
        EXPECT_EQ(patched.at("gift"), Game(kitScene(patch)).at("gift")) << patch;
    }
}

TEST(PatchedSaves, KeepARemovedEntityThatWasPutInAnUnsavedChest) {
    const std::string chest = "chest: {holder: {}, persist: false}";
    Game old(kitScene("gift: {item: kit}\n  " + chest));
    old.run("take gift\nput kit in chest");
    Game patched(kitScene(chest), old.value("save"));
    patched.run("reload\ntake gift");
    EXPECT_EQ(patched.stacks("gift"), "0: gem ×3");
}

TEST(PatchedSaves, DoNotDoubleAnEntityThatPlayMadePortable) {
    for (const std::string item : {"rag", "kit"}) {
        Game game(kitScene("statue: {}\ncomponents: {loose: {item: " + item + "}}"));
        game.run("attach statue loose\ntake statue");
        const Value before = game.value("hash");
        game.run("reload");
        EXPECT_EQ(game.value("hash"), before) << item;
    }
}

TEST(PatchedSaves, MakeNoSecondCopyOfWhatAnUnsavedChestHeld) {
    const std::string chest = "chest: {holder: {}, persist: false, inventory: {contents: ";
    Game old(kitScene("gift: {item: kit}\n  " + chest + "[{entity: gift}]}}"));
    Game patched(kitScene(chest + "[kit]}}"), old.value("save"));
    EXPECT_TRUE(patched.at("gift").isNull());
}

TEST(PatchedSaves, LeaveATransformedEntityAsItsUnsavedHolderHasIt) {
    Game game(kitScene(
        "gift: {item: kit}\n  chest: {holder: {}, persist: false, inventory: {contents: [{entity: gift}]}}"));
    game.run("as chest transform kit to big\nreload");
    Game resumed(game.snapshot());
    resumed.run("take kit from chest\nexpect count kit == 1");
}

TEST(PatchedSaves, DoNotDoubleATransformedEntityThatIsNotSaved) {
    Game game(kitScene("gift: {item: kit, persist: false}\n  chest: {holder: {}}"));
    game.run("take gift\ntransform kit to big\nput bigkit in chest");
    const Value before = game.value("hash");
    game.run("reload");
    EXPECT_EQ(game.value("hash"), before);
}

TEST(PatchedSaves, KeepWhatThePatchPutInThePlaceOfARemovedItem) {
    Game old("{items: {key: {}}, entities: {hero: {character: {}}, spare: {item: key}, pile: {loot: key}}}");
    Game patched(
        "{items: {pick: {}}, entities: {hero: {character: {}}, spare: {item: pick}, pile: {loot: pick}}}",
        old.value("save"));
    patched.run("take spare\ntake pile\nexpect count pick == 2");
}

TEST(PatchedSaves, NameTheCoinsOfARemovedEntity) {
    Game old("entities: {hero: {}, miser: {wallet: {coins: 99}}}");
    old.run("pay 1 to miser");
    const Game patched("entities: {hero: {}}", old.value("save"));
    EXPECT_NE(core::joinWith(patched.warnings(), "\n").find("set aside 100 coins"), std::string::npos);
}

TEST(PatchedSaves, AreRefusedWithTheirPartsOutsideEngine) {
    EXPECT_NE(loadError("entities: {hero: {}}", yaml("inventory: {slots: []}")).find("under `engine`"),
              std::string::npos);
}

}  // namespace
}  // namespace satchel::test
