#include "launch.hpp"
#include "runner.hpp"

int main(int argc, char** argv) {
    return examples::launch<runner::Runner>(argc, argv);
}
