"""Python powerlaw on a file of counts: the scan, then each named rival against the power law.

The last output line is the elapsed seconds, excluding Python start-up and file reading.
"""

import sys
import time

import numpy
import powerlaw

path, *rivals = sys.argv[1:]
values = numpy.loadtxt(path)
start = time.perf_counter()
fit = powerlaw.Fit(values, discrete=True, verbose=False)
for rival in rivals:
    print(rival, *fit.distribution_compare("power_law", rival))
print(time.perf_counter() - start)
