// Preload script: prints the process's peak RSS in MB as the last line of standard output.
process.on('exit', () => console.log(Math.round(process.resourceUsage().maxRSS / 1024)));
