#include "room/connection.hpp"

#include <asio/write.hpp>
#include "base/formatted.hpp"

namespace satchel::core::cli {

void Connection::read() {
    isReading_ = true;
    socket_.async_read_some(asio::buffer(chunk_),
                            [self = shared_from_this()](std::error_code error, std::size_t count) {
                                self->isReading_ = false;
                                self->isAtEndOfInput_ = static_cast<bool>(error);
                                // A last line without a line break is dropped, since a truncated line may
                                // mean something else.
                                self->lines_.feed({self->chunk_.data(), count});
                                self->onNews_();
                            });
}

std::optional<std::string_view> Connection::nextLine() {
    const std::optional<std::string_view> line = hasEnded_ ? std::nullopt : lines_.next();
    if (line || hasEnded_) {
        return line;
    }
    if (lines_.pendingBytes() > longestLine) {
        end(formatted("a line passed the limit of {} MiB", longestLine / limits::mebibyte));
    } else if (isAtEndOfInput_) {
        hasEnded_ = true;
    } else if (!isReading_) {
        read();
    }
    return std::nullopt;
}

void Connection::queue(std::string_view bytes, bool isWelcome) {
    allowance_ += isWelcome ? bytes.size() : 0;
    if (unsent_.size() + sending_.size() + bytes.size() > allowance_) {
        end(formatted("it left more than {} MiB unread", mostUnsentBytes / limits::mebibyte));
    } else if (socket_.is_open()) {
        unsent_ += bytes;
    }
}

void Connection::flush() {
    if (!sending_.empty() || unsent_.empty()) {
        return;
    }
    sending_.swap(unsent_);
    asio::async_write(socket_, asio::buffer(sending_),
                      [self = shared_from_this()](std::error_code error, std::size_t /*count*/) {
                          self->sending_.clear();
                          if (error) {
                              self->hasEnded_ = true;
                              self->unsent_.clear();
                              self->onNews_();
                          }
                          self->flush();
                      });
}

void Connection::end(std::string fault) {
    hasEnded_ = true;
    if (!fault.empty() && socket_.is_open()) {
        fault_ = std::move(fault);
        unsent_.clear();
        std::error_code ignored;
        socket_.close(ignored);
        onNews_();
    }
}

}  // namespace satchel::core::cli
