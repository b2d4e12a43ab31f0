// Lets the benchmark race lifelib, which is a library with no program of its own. It runs Life, and
// prints the seconds spent in stepping and the final population. docs/performance.md says how to
// build it.

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "lifelib/pattern2.h"
#include "lifelib/streamlife.h"
#include "lifelib/upattern.h"

namespace {

const uint64_t MEGABYTES = 4000;
const uint32_t MODULUS = 1000000007;
const char* const RULE = "b3s23";

class Stopwatch {
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  public:
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
};

// Exits without destroying the trees, which would count against lifelib where the process is timed.
[[noreturn]] void finish(double seconds, uint64_t population) {
    std::cout << std::fixed << "{\"seconds\": " << seconds << ", \"population_mod_" << MODULUS
              << "\": " << population % MODULUS << "}" << std::endl;
    std::_Exit(0);
}

[[noreturn]] void run_tree(apg::pattern pattern, uint64_t generations) {
    const Stopwatch stopwatch;
    apg::pattern later = pattern.advance(generations);
    const double seconds = stopwatch.seconds();
    finish(seconds, later.popcount(MODULUS));
}

// A side of 0 is the plane. A torus's side must be a multiple of the tile's.
template <typename Tile, int HEIGHT>
[[noreturn]] void run_tiles(apg::pattern pattern, int side, uint64_t generations) {
    apg::upattern<Tile, 28, HEIGHT> board(side, side);
    std::vector<apg::bitworld> planes(1, pattern.flatlayer(0));
    board.insertPattern(planes);
    const Stopwatch stopwatch;
    board.advance(0, 0, generations);
    const double seconds = stopwatch.seconds();
    finish(seconds, board.totalPopulation());
}

}  // namespace

int main(int count, char** arguments) {
    if (count == 4) {
        const std::string engine = arguments[1];
        const uint64_t generations = std::stoull(arguments[3]);
        apg::lifetree<uint32_t, 1> tree(MEGABYTES);
        apg::pattern pattern(&tree, std::string(arguments[2]));
        pattern.setrule(RULE);

        if (engine == "hashlife") {
            run_tree(pattern, generations);
        } else if (engine == "streamlife") {
            apg::streamtree<uint32_t, 1> stream_tree(MEGABYTES);
            apg::pattern in_streams(&stream_tree, "", RULE);
            in_streams += pattern;
            run_tree(in_streams, generations);
#ifdef __AVX512F__
        } else if (engine == "largest-tiles") {
            run_tiles<apg::VTile44, 44>(pattern, 0, generations);
#endif
        } else if (engine == "tiles" || engine == "largest-tiles") {
            run_tiles<apg::VTile28, 28>(pattern, 0, generations);
        } else if (engine.rfind("torus", 0) == 0) {
            run_tiles<apg::VTile28, 28>(pattern, std::stoi(engine.substr(5)), generations);
        }
    }
    std::cerr << "usage: lifelib_driver ENGINE FILE.mc GENERATIONS\n"
                 "ENGINE is hashlife, streamlife, tiles, largest-tiles, or torus and its side\n";
    return 2;
}
