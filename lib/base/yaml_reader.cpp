#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>
#include <unordered_set>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/tree_builder.hpp"
#include "base/yaml.hpp"

namespace satchel::core {
namespace {

/// Stands for the plain key `<<`; no key of a document can equal it, as it is not UTF-8.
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

Value withMergesApplied(Value map) {
    const Value* merged = map.find(mergeKey);
    if (merged == nullptr) {
        return map;
    }
    const Value::List sources = merged->isList() ? merged->elements() : Value::List{*merged};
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

class YamlEvents : public YAML::EventHandler {
public:
    YamlEvents(std::string_view bytes, std::uint32_t file, int deepest)
        : rest_(bytes), file_(file), builder_(deepest) {}

    SourcePosition positionOf(const YAML::Mark& mark) const {
        return {file_, static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
                static_cast<std::uint32_t>(std::max(mark.column, 0) + 1)};
    }

    Value takeRoot() { return builder_.takeRoot(); }
    const YAML::Mark& documentStart() const { return documentStart_; }
    /// Where the last scalar began, if it is one that a missing closing quote could explain.
    const std::optional<YAML::Mark>& suspectQuote() const { return suspectQuote_; }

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
                  const std::string& text) override {
        if (!isUtf8(text)) {
            failAt(positionOf(mark), "this text is not valid UTF-8; save the file as UTF-8");
        }
        const bool isPlain = tag != "!" && tag != "tag:yaml.org,2002:str";
        if (isPlain && tag != "?" && !tag.starts_with("tag:yaml.org,2002:")) {
            failAt(positionOf(mark), "unknown YAML tag {}; put text that starts with ! in quotes", cite(tag));
        }
        if (isPlain && text == "<<" && builder_.wantsKey()) {
            builder_.key(std::string(mergeKey), positionOf(mark));
            return;
        }
        const bool mayBeBlock = !isPlain && text.find('\n') != std::string::npos;
        const auto block = mayBeBlock ? blockContent(mark) : std::nullopt;
        if (!isPlain && !block && (text.ends_with(' ') || text.ends_with('\n'))) {
            suspectQuote_ = mark;
        }
        Value scalar(isPlain ? plainScalarKind(text) : Value::Kind::text, text);
        add(block ? scalar.asBlockAt(*block) : scalar.at(positionOf(mark)), anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Value::Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    void open(Value::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        builder_.open(kind, positionOf(mark));
        openAnchors_.push_back(anchor);
    }

    void close() {
        add(withMergesApplied(builder_.close()), openAnchors_.back());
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

    /// Where the content starts, if the scalar at this mark is a `|` block.
    std::optional<SourcePosition> blockContent(const YAML::Mark& mark) {
        for (; restLine_ < mark.line; ++restLine_) {
            rest_.remove_prefix(rest_.find('\n') + 1);
        }
        const std::size_t lineEnd = rest_.find('\n');
        const std::size_t indicator = rest_.find_first_of("|\"'", static_cast<std::size_t>(mark.column));
        if (indicator >= lineEnd || rest_[indicator] != '|') {
            return std::nullopt;
        }
        const std::size_t content = rest_.find_first_not_of(" \r\n", lineEnd);
        const std::size_t column =
            content == std::string_view::npos ? 1 : content - rest_.rfind('\n', content);
        return SourcePosition{file_, positionOf(mark).line + 1, static_cast<std::uint32_t>(column)};
    }

    std::string_view rest_;
    int restLine_ = 0;
    std::uint32_t file_;
    TreeBuilder builder_;
    std::map<YAML::anchor_t, Value> anchors_;
    std::vector<YAML::anchor_t> openAnchors_;
    std::size_t aliasNodes_ = 0;
    YAML::Mark documentStart_;
    std::optional<YAML::Mark> suspectQuote_;
};

Value readOnlyDocument(const std::string& bytes, YamlEvents& events) {
    std::istringstream stream(bytes);
    YAML::Parser parser(stream);
    Value root;
    int lastStart = -1;
    while (parser.HandleNextDocument(events)) {
        const YAML::Mark start = events.documentStart();
        // On a stray token the parser gives empty documents for ever.
        if (std::exchange(lastStart, start.pos) == start.pos) {
            failAt(events.positionOf(start), "invalid YAML: stray text after the document");
        }
        Value document = events.takeRoot();
        if (!document.isNull() && !root.isNull()) {
            failAt(document.position(),
                   "a second document starts here; remove the ---, or mend the indentation");
        }
        if (!document.isNull()) {
            root = std::move(document);
        }
    }
    return root;
}

/// The parser reports an unclosed quote only when the last line is not empty, so give it one.
bool endsInsideQuotes(const std::string& bytes, int deepest) {
    const std::string extended = bytes + "####";
    YamlEvents events(extended, 0, deepest);
    try {
        readOnlyDocument(extended, events);
    } catch (const YAML::ParserException& problem) {
        return problem.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
    } catch (const DocumentError&) {
        return false;
    }
    return false;
}

std::optional<std::string> withLoneReturnsAsLineFeeds(const std::string& bytes) {
    std::optional<std::string> mended;
    for (std::size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1)) {
        // In UTF-16, a zero byte stands between the two.
        if (bytes[at + 1] != '\n' && bytes[at + 1] != '\0') {
            (mended ? *mended : mended.emplace(bytes))[at] = '\n';
        }
    }
    return mended;
}

/// yaml-cpp tells where it gave up, which may be far from the slip. This may move the position to that.
std::string causeOf(const YAML::Exception& problem, std::string_view bytes, SourcePosition& position) {
    const std::vector<std::string_view> lines = splitAt(bytes, '\n');
    const std::string_view line = position.line - 1 < lines.size() ? lines[position.line - 1] : "";
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
        return "a tab indents this line; YAML takes only spaces";
    }
    const auto hasOpenQuote = [](std::string_view text) {
        return !trim(text).starts_with('#') && std::count(text.begin(), text.end(), '"') % 2 == 1;
    };
    const auto quoted = std::find_if(lines.begin(), lines.end(), hasOpenQuote);
    const bool hasRunOn = problem.msg == YAML::ErrorMsg::EOF_IN_SCALAR ||
                          problem.msg == YAML::ErrorMsg::END_OF_MAP_FLOW ||
                          problem.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW;
    if (hasRunOn && quoted != lines.end() && quoted - lines.begin() < position.line) {
        position = {position.file, static_cast<std::uint32_t>(quoted - lines.begin() + 1),
                    static_cast<std::uint32_t>(quoted->rfind('"') + 1)};
        return "this quote is never closed";
    }
    if (problem.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
        return "a quote is never closed";
    }
    // Some messages end in a byte of the file.
    if (!isUtf8(problem.msg) || hasControlCharacter(problem.msg)) {
        return cite(problem.msg) + (isUtf8(bytes) ? "" : "; save the file as UTF-8");
    }
    return problem.msg + (problem.msg == YAML::ErrorMsg::MAP_VALUE
                              ? "; check the indentation, and quote text that holds \": \""
                              : "");
}

}  // namespace

Value parseYaml(const std::string& bytes, std::uint32_t file, int deepest) {
    // YAML ends a line at a CR alone, but yaml-cpp does not, and would take what follows a comment for more
    // of it.
    if (const std::optional<std::string> mended = withLoneReturnsAsLineFeeds(bytes)) {
        return parseYaml(*mended, file, deepest);
    }
    YamlEvents events(bytes, file, deepest);
    try {
        Value root = readOnlyDocument(bytes, events);
        if (events.suspectQuote() && endsInsideQuotes(bytes, deepest)) {
            failAt(events.positionOf(*events.suspectQuote()), "invalid YAML: this quote is never closed");
        }
        return root;
    } catch (const YAML::Exception& problem) {
        SourcePosition position = events.positionOf(problem.mark);
        const std::string cause = causeOf(problem, bytes, position);
        failAt(position, "invalid YAML: {}", cause);
    }
}

}  // namespace satchel::core
