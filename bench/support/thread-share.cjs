// Preload script: prints the JavaScript thread's share of the process's CPU time as the last line of standard output.
const sumUsage = ({ user, system }) => user + system;
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => console.log(sumUsage(process.threadCpuUsage()) / sumUsage(process.cpuUsage())));
