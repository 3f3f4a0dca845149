#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>
#include <unordered_set>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "serialization/tree_builder.hpp"
#include "serialization/yaml.hpp"
#include "serialization/yaml_source.hpp"

namespace satchel::core {
namespace {

/// Stands for the unquoted merge key `<<`. It is not valid UTF-8, so no key of a document can equal it.
constexpr std::string_view mergeKey = "\xff<<";

std::size_t countNodes(const Value& value) {
    std::size_t nodes = 1;
    for (const Value& element : value.elements()) {
        nodes += countNodes(element);
    }
    for (const Member& member : value.members()) {
        nodes += countNodes(member.value);
    }
    return nodes;
}

/// Rejects a decimal comma, since YAML reads `{weight: 0,5}` as a weight of 0 and a key 5.
void rejectDecimalCommas(const Value::Map& members) {
    for (std::size_t index = 1; index < members.size(); ++index) {
        const Value& whole = members[index - 1].value;
        const Member& fraction = members[index];
        if (fraction.value.isNull() && whole.isNumber() && parseDigits(fraction.key) &&
            fraction.line == whole.position().line &&
            fraction.column == whole.position().column + whole.text().size() + 1) {
            failAt(whole.position(), "{},{} has a decimal comma; write a point", whole.text(), fraction.key);
        }
    }
}

Value withMergesApplied(Value map) {
    const Value* merged = map.find(mergeKey);
    if (merged == nullptr) {
        return map;
    }
    const Value::List sources = merged->oneOrMore();
    Value::Map members = map.erase(mergeKey).members();
    std::unordered_set<std::string> keys;
    for (const Member& member : members) {
        keys.insert(member.key);
    }
    for (const Value& source : sources) {
        if (!source.isMap()) {
            failAt(source.position(), "<< takes a map or a list of maps, not {}", describeValue(source));
        }
        std::copy_if(source.members().begin(), source.members().end(), std::back_inserter(members),
                     [&](const Member& member) { return keys.insert(member.key).second; });
    }
    return Value(std::move(members)).at(map.position());
}

Value::Kind plainScalarKind(std::string_view text) {
    constexpr std::array<std::string_view, 6> booleans = {"true", "True", "TRUE", "false", "False", "FALSE"};
    if (contains(booleans, text)) {
        return Value::Kind::boolean;
    }
    return parseNumber(text) ? Value::Kind::number : Value::Kind::text;
}

constexpr std::string_view standardTags = "tag:yaml.org,2002:";

/// Returns the tag in its usual short form, such as `!!seq`.
std::string spellTag(const std::string& tag) {
    return tag.starts_with(standardTags) ? "!!" + tag.substr(standardTags.size()) : tag;
}

void requireCollectionTag(Value::Kind kind, const std::string& tag, SourcePosition position) {
    // PyYAML tags a tuple as `!!python/tuple`, which is read as an ordinary list.
    constexpr auto listTags =
        std::to_array<std::string_view>({"!!seq", "!!omap", "!!pairs", "!!python/tuple"});
    constexpr auto mapTags = std::to_array<std::string_view>({"!!map", "!!set"});
    if (tag.empty() || tag == "?" || tag == "!") {
        return;
    }
    const bool isList = kind == Value::Kind::list;
    if (isList ? !contains(listTags, spellTag(tag)) : !contains(mapTags, spellTag(tag))) {
        failAt(position, "unknown YAML tag {} on a {}; remove it", cite(spellTag(tag)),
               isList ? "list" : "map");
    }
}

class YamlEvents : public YAML::EventHandler {
public:
    YamlEvents(const YamlSource& source, std::uint32_t file, int deepest)
        : source_(source), file_(file), builder_(deepest) {}

    SourcePosition positionOf(const YAML::Mark& mark) const {
        return {file_, static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
                static_cast<std::uint32_t>(std::max(mark.column, 0) + 1)};
    }

    Value takeRoot() { return builder_.takeRoot(); }
    const YAML::Mark& documentStart() const { return documentStart_; }
    /// Where a quoted scalar starts that is never closed. yaml-cpp lets such a scalar take the rest of the
    /// file, if the file ends in a line break.
    const std::optional<YAML::Mark>& unclosedQuote() const { return unclosedQuote_; }

    void OnDocumentStart(const YAML::Mark& mark) override { documentStart_ = mark; }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (builder_.wantsKey()) {
            failAt(positionOf(mark), "a key is missing; put a key named null or ~ in quotes");
        }
        add(Value().at(positionOf(mark)), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            failAt(positionOf(mark), "an alias refers to the anchor that holds it");
        }
        aliasNodes_ += countNodes(found->second);
        if (aliasNodes_ > limits::aliasNodes) {
            failAt(positionOf(mark), "aliases pass the limit of {} added nodes", limits::aliasNodes);
        }
        builder_.checkDepth(found->second.depth(), positionOf(mark));
        add(found->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& parsed) override {
        const std::string_view content = source_.contentAt(static_cast<std::size_t>(mark.pos));
        std::string text = scalarText(mark, content, parsed);
        if (!isUtf8(text)) {
            failAt(positionOf(mark), "this text is not valid UTF-8; save the file as UTF-8");
        }
        const bool isPlain = tag != "!" && tag != "tag:yaml.org,2002:str";
        if (isPlain && tag != "?" && !tag.starts_with(standardTags)) {
            failAt(positionOf(mark), "unknown YAML tag {}; put text that starts with ! in quotes", cite(tag));
        }
        if (tag == "tag:yaml.org,2002:null") {
            OnNull(mark, anchor);
            return;
        }
        if (isPlain && text == "<<" && builder_.wantsKey()) {
            builder_.key(std::string(mergeKey), positionOf(mark));
            return;
        }
        const bool isBlock = !isPlain && content.starts_with('|') && text.find('\n') != std::string::npos;
        const Value::Kind kind = isPlain ? plainScalarKind(text) : Value::Kind::text;
        Value scalar(kind, std::move(text));
        add(isBlock ? scalar.asBlockAt(firstLineOfBlock(mark, content)) : scalar.at(positionOf(mark)),
            anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::list, mark, tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::map, mark, tag, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    void open(Value::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        requireCollectionTag(kind, tag, positionOf(mark));
        builder_.open(kind, positionOf(mark));
        openAnchors_.push_back(anchor);
    }

    void close() {
        Value closed = builder_.close();
        rejectDecimalCommas(closed.members());
        add(withMergesApplied(std::move(closed)), openAnchors_.back());
        openAnchors_.pop_back();
    }

    void add(Value value, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            anchors_[anchor] = value;
        }
        if (!builder_.wantsKey()) {
            builder_.add(std::move(value));
        } else if (value.isScalar()) {
            builder_.key(value.text(), value.position());
        } else {
            failAt(value.position(), "a key must be text, not {}", describeValue(value));
        }
    }

    std::string scalarText(const YAML::Mark& mark, std::string_view content, const std::string& parsed) {
        std::string text = source_.unmasked(parsed);
        if (content.starts_with('|') || content.starts_with('>')) {
            return text;
        }
        if (!content.starts_with('"') && !content.starts_with('\'')) {
            // The parser trims only spaces from a plain scalar.
            text.erase(text.find_last_not_of(" \t") + 1);
            return text;
        }
        const std::optional<std::string_view> literal = quotedLiteral(content);
        if (!literal) {
            unclosedQuote_ = mark;
            return text;
        }
        // An empty scalar with a tag may be followed by a quoted key, which is then not this scalar's
        // literal. Such a key is always on one line.
        const bool isOwn = !parsed.empty() || literal->find('\n') != std::string_view::npos;
        return isOwn ? rereadQuoted(*literal).value_or(std::move(text)) : text;
    }

    SourcePosition firstLineOfBlock(const YAML::Mark& mark, std::string_view block) const {
        const auto linesToHeader = std::count(source_.text().data() + mark.pos, block.data(), '\n');
        const std::size_t first = block.find_first_not_of(" \r\n", block.find('\n'));
        const std::size_t column = first == std::string_view::npos ? 1 : first - block.rfind('\n', first);
        return {file_, positionOf(mark).line + static_cast<std::uint32_t>(linesToHeader) + 1,
                static_cast<std::uint32_t>(column)};
    }

    const YamlSource& source_;
    std::uint32_t file_;
    TreeBuilder builder_;
    std::map<YAML::anchor_t, Value> anchors_;
    std::vector<YAML::anchor_t> openAnchors_;
    std::size_t aliasNodes_ = 0;
    YAML::Mark documentStart_;
    std::optional<YAML::Mark> unclosedQuote_;
};

Value readOnlyDocument(const std::string& bytes, YamlEvents& events) {
    std::istringstream stream(bytes);
    YAML::Parser parser(stream);
    Value root;
    int lastStart = -1;
    while (parser.HandleNextDocument(events)) {
        const YAML::Mark start = events.documentStart();
        // On a stray token, the parser returns empty documents forever.
        if (std::exchange(lastStart, start.pos) == start.pos) {
            failAt(events.positionOf(start), "invalid YAML: stray text after the document");
        }
        Value document = events.takeRoot();
        if (!document.isNull() && !root.isNull()) {
            failAt(document.position(),
                   "a second document starts here; remove the ---, or fix the indentation");
        }
        if (!document.isNull()) {
            root = std::move(document);
        }
    }
    return root;
}

/// Explains a parse error. yaml-cpp reports where it gave up, which may be far from the mistake, so this
/// function may move `position` to the mistake.
std::string causeOf(const std::string& problem, std::string_view bytes, SourcePosition& position) {
    const std::vector<std::string_view> lines = splitAt(bytes, '\n');
    const std::string_view line = position.line - 1 < lines.size() ? lines[position.line - 1] : "";
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
        return "a tab indents this line; YAML takes only spaces";
    }
    const auto hasOpenQuote = [](std::string_view text) {
        return !trim(text).starts_with('#') && std::count(text.begin(), text.end(), '"') % 2 == 1;
    };
    const auto quoted = std::find_if(lines.begin(), lines.end(), hasOpenQuote);
    const bool hasRunOn = problem == YAML::ErrorMsg::EOF_IN_SCALAR ||
                          problem == YAML::ErrorMsg::END_OF_MAP_FLOW ||
                          problem == YAML::ErrorMsg::END_OF_SEQ_FLOW;
    if (hasRunOn && quoted != lines.end() && std::cmp_less(quoted - lines.begin(), position.line)) {
        position = {position.file, static_cast<std::uint32_t>(quoted - lines.begin() + 1),
                    static_cast<std::uint32_t>(quoted->rfind('"') + 1)};
        return "this quote is never closed";
    }
    if (problem == YAML::ErrorMsg::EOF_IN_SCALAR) {
        return "a quote is never closed";
    }
    const std::string_view here = line.substr(std::min<std::size_t>(position.column - 1, line.size()));
    if (hasRunOn && here.starts_with('?')) {
        return "a ? inside brackets or braces starts a key here; put text that holds it in quotes";
    }
    if (here.starts_with(':') && position.column > longestImplicitKey) {
        return formatted("{}; a key of over {} bytes needs \"? \" before it", problem, longestImplicitKey);
    }
    if (problem.starts_with(YAML::ErrorMsg::INVALID_UNICODE)) {
        return "this escape is half of a surrogate pair, or past U+10FFFF, and so no character";
    }
    // Some of yaml-cpp's messages end in a raw byte from the file.
    if (!isUtf8(problem) || hasControlCharacter(problem)) {
        return cite(problem) + (isUtf8(bytes) ? "" : "; save the file as UTF-8");
    }
    return problem + (problem == YAML::ErrorMsg::MAP_VALUE
                          ? "; check the indentation, and quote text that holds \": \""
                          : "");
}

}  // namespace

Value parseYaml(const std::string& bytes, std::uint32_t file, int deepest) {
    const YamlSource source(bytes, file);
    YamlEvents events(source, file, deepest);
    try {
        Value root = readOnlyDocument(source.masked(), events);
        if (const std::optional<YAML::Mark>& quote = events.unclosedQuote()) {
            failAt(events.positionOf(*quote), "invalid YAML: this quote is never closed");
        }
        return root;
    } catch (const YAML::Exception& problem) {
        SourcePosition position = events.positionOf(problem.mark);
        const std::string cause = causeOf(source.unmasked(problem.msg), source.text(), position);
        failAt(position, "invalid YAML: {}", cause);
    }
}

}  // namespace satchel::core
