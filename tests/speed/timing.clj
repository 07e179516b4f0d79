(defn measure
  "Times a function that returns a checksum, as Timing.java does."
  [workload]
  (let [first-checksum (long (workload))
        start (System/nanoTime)
        checksum (reduce (fn [sum _] (unchecked-add (unchecked-multiply (long sum) 31) (long (workload))))
                         first-checksum
                         (range 8))]
    (println checksum (- (System/nanoTime) start))))
