#pragma once

#include <cstddef>
#include <cstdint>

/// The limits on input. The limits of searches and servers are beside their code; docs/limits.md lists them
/// all.
namespace satchel::core::limits {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;

constexpr std::size_t jsonFileBytes = 256 * mebibyte;
constexpr std::size_t yamlFileBytes = 32 * mebibyte;
constexpr std::size_t sheetBytes = 256 * mebibyte;
/// The parts of a workbook that are read, when they are unpacked.
constexpr std::size_t workbookBytes = 512 * mebibyte;
constexpr std::size_t workbookRowBytes = 16 * mebibyte;
constexpr std::size_t engineFileBytes = 64 * mebibyte;
/// The most files that one wildcard may match.
constexpr std::size_t matchedFiles = 1'000'000;
/// The most that a recipe with a fraction in a count is multiplied by.
constexpr int wholeBatch = 10'000;
constexpr std::size_t sheetColumns = 16'384;
constexpr std::size_t rowsAboveHeader = 1'000;
/// The most tables (lists or maps of rows) that `import` takes from one file.
constexpr std::size_t importedTables = 64;
constexpr std::size_t packFiles = 200'000;
/// The total number of members in a pack's tags, including the members of nested tags.
constexpr std::size_t packTagMembers = 5'000'000;
constexpr std::size_t packFilterBlocks = 5'000;
constexpr std::size_t packPatternBytes = 1'000;
/// The work of matching one pattern of a pack's filter with one file's name.
constexpr std::size_t packPatternSteps = 1'000'000;
constexpr std::size_t rpgMakerSlots = 1'000;
constexpr std::size_t stepBytes = mebibyte;
constexpr std::size_t dataBytes = 64 * kibibyte;
constexpr int nesting = 64;
constexpr std::size_t aliasNodes = 1'000'000;

constexpr std::size_t idLength = 64;
constexpr std::size_t nameLength = 120;
constexpr std::size_t items = 100'000;
constexpr std::size_t recipes = 100'000;
constexpr std::size_t entities = 1'000'000;
constexpr std::size_t slotsInAll = 20'000'000;
constexpr int bagSlots = 65'536;
constexpr int gridSide = 32;
constexpr std::int64_t gridStackId = 999'999'999'999'999;
constexpr std::size_t recipeParts = 64;

constexpr std::size_t lootEntries = 100'000;
/// The most draws and copies that one roll of a loot table may make, including its nested tables.
constexpr std::int64_t drawsInARoll = 1'000'000;
constexpr std::int64_t copiesInARoll = 100'000'000;
constexpr double priceFactor = 1e6;

constexpr int count = 1'000'000;
constexpr int craftBatch = 1'000;
constexpr std::int64_t exactWhole = (std::int64_t{1} << 53) - 1;
constexpr double magnitude = 1e15;
constexpr double itemWeight = 1e6;
constexpr double containerWeight = 1e9;

constexpr int hookDepth = 16;
constexpr std::size_t hookSteps = 1'000'000;
constexpr std::size_t hookStepsInOneWait = 10'000'000;
constexpr std::size_t eventsInOneWait = 1'000'000;
constexpr double waitSeconds = 1e6;
constexpr double clockSeconds = 1e12;
constexpr std::size_t undoDepth = 1'000;

/// The longest line that may be sent to `serve`, `mcp` or `verify`, or appear in a task file.
constexpr std::size_t requestBytes = 8 * mebibyte;
/// The most that a game may print, in `verify`, between a request and its reply.
constexpr std::size_t logBytes = 64 * mebibyte;
/// The slots of all the containers that `verify` asks a game to report.
constexpr int verifiedSlots = 100'000;
/// A step with more words than this is parsed strictly, with no loose reading.
constexpr std::size_t looseWords = 48;
constexpr std::size_t phrases = 1'000;
constexpr std::size_t phraseHoles = 4;
constexpr std::size_t milestones = 1'000;
constexpr std::int64_t taskSteps = 1'000'000;
/// The step limit of a task that gives no `maxSteps`, when nothing else would end the task.
constexpr std::int64_t usualTaskSteps = 100;
constexpr int generatedLength = 40;
constexpr std::size_t tasksInAFile = 10'000'000;
constexpr std::size_t repeats = 1'000;
constexpr std::size_t usageNames = 100;
constexpr std::size_t turnsInAPage = 100'000;
constexpr std::size_t indexedActions = 1'000'000;
constexpr std::size_t batchEpisodes = 65'536;
constexpr std::size_t batchThreads = 256;

}  // namespace satchel::core::limits
