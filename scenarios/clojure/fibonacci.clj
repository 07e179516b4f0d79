(ns clojure.fibonacci
  "What does it cost to get the 90th Fibonacci number from a sequence?

  `loop` keeps two longs in locals and boxes only its result. A sequence boxes every number, and pays for
  its cells: three objects and a lock for each element of a `lazy-seq`, one cell for each of `iterate`, and
  a few objects for each 32 of a chunked sequence. A transducer makes no sequence at all.")

(def ^:const n 90)

(defn- fibonacci [a b]
  (lazy-seq (cons a (fibonacci b (+ a b)))))

(defn- generator
  "A function that ignores its argument and returns the next number on each call."
  []
  (let [pair (long-array 2)]
    (aset pair 1 1)
    (fn [_]
      (let [a (aget pair 0), b (aget pair 1)]
        (aset pair 0 b)
        (aset pair 1 (+ a b))
        a))))

(defn ^:benchmark loop-recur []
  (loop [i 0, a 0, b 1]
    (if (== i n) a (recur (inc i) b (+ a b)))))

(defn ^:benchmark recursive-lazy-seq []
  (nth (fibonacci 0 1) n))

(defn ^:benchmark self-referential []
  (let [numbers (volatile! nil)]
    (vreset! numbers (list* 0 1 (lazy-seq (map + @numbers (rest @numbers)))))
    (nth @numbers n)))

(defn ^:benchmark iterated []
  (first (nth (iterate (fn [[a b]] [b (+ a b)]) [0 1]) n)))

(defn ^:benchmark chunked []
  (reduce (fn [_ number] number) nil (map (generator) (range (inc n)))))

(defn ^:benchmark transducer []
  (transduce (map (generator)) (completing (fn [_ number] number)) nil (range (inc n))))
