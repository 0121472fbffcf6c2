package host

import (
	"fmt"
	"os"
	"strconv"
)

// memoryLimit is how many bytes a worker's values may take: GAMEBOOK_MEMORY_MB,
// else half of the machine's memory, else 0 for no limit.
func memoryLimit() uint64 {
	if megabytes, err := strconv.ParseUint(os.Getenv("GAMEBOOK_MEMORY_MB"), 10, 32); err == nil {
		return megabytes << 20
	}
	var kilobytes uint64
	if info, err := os.ReadFile("/proc/meminfo"); err == nil {
		_, _ = fmt.Sscanf(string(info), "MemTotal: %d kB", &kilobytes) // stays 0 otherwise
	}
	return kilobytes << 10 / 2
}

// offerToOOMKiller makes Linux, when short of memory, end the worker before the
// kernel or Jupyter. Elsewhere it does nothing.
func offerToOOMKiller(pid int) {
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0o644)
}
