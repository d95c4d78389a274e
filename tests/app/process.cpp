#include "process.hpp"

#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

namespace diorama::test {

namespace {

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    if (value) {
        setenv(name.c_str(), value->c_str(), 1);
    } else {
        unsetenv(name.c_str());
    }
}

} // namespace

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 2min;
    for (auto pause = 1ms; !condition(); pause = std::min(pause * 2, 32ms)) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(pause);
    }
    return true;
}

Variable::Variable(std::string name, const std::optional<std::string>& value) : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) {
        before_ = before;
    }
    set_variable(name_, value);
}

Variable::~Variable() {
    set_variable(name_, before_);
}

Process::Process(std::vector<std::string> command, const std::filesystem::path& folder) {
    if (output_ == nullptr) {
        throw std::runtime_error("cannot make a temporary file");
    }
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output_), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output_), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        std::fclose(output_);
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
}

Process::~Process() {
    stop();
    if (running()) {
        kill(id_, SIGKILL);
        wait();
    }
    std::fclose(output_);
}

bool Process::running() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return !status_;
}

int Process::wait() {
    return eventually([this] { return !running(); }) ? *status_ : -1;
}

int Process::stop() {
    if (running()) {
        kill(id_, SIGTERM);
    }
    return wait();
}

std::string Process::output() const {
    struct stat file{};
    fstat(fileno(output_), &file);
    std::string text(file.st_size, '\0');
    text.resize(std::max<ssize_t>(pread(fileno(output_), text.data(), text.size(), 0), 0));
    return text;
}

} // namespace diorama::test
