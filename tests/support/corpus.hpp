#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace diorama::test {

/// The folder, outside the project, of files that other programs saved.
inline std::filesystem::path corpus_folder() {
    const char* given = std::getenv("DIORAMA_CORPUS");
    return std::filesystem::absolute(given != nullptr ? given : DIORAMA_SOURCE_DIR "/../shared/corpus");
}

/// Makes a fixture's tests skip when that folder is not there.
template <class Fixture>
class NeedsCorpus : public Fixture {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(corpus_folder() / "cases.tsv")) {
            GTEST_SKIP() << "no corpus at " << corpus_folder() << "; set DIORAMA_CORPUS";
        }
    }
};

} // namespace diorama::test
