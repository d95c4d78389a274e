#pragma once

#include <diorama/core/error.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

namespace diorama::test {

/// Succeeds when `action` throws an Error whose message has all of `words`.
template <class Action>
::testing::AssertionResult fails_with(Action&& action, std::initializer_list<std::string_view> words) {
    try {
        action();
    } catch (const Error& error) {
        const std::string_view message = error.what();
        for (const std::string_view word : words) {
            if (message.find(word) == std::string_view::npos) {
                return ::testing::AssertionFailure() << "no '" << word << "' in: " << message;
            }
        }
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

} // namespace diorama::test
