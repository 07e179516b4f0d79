;; Lazy sequences, transducers and persistent maps.
(load-file (System/getProperty "timing"))

(defn primes-below [limit]
  (filter (fn [n] (not-any? #(zero? (rem n %)) (take-while #(<= (* % %) n) (iterate inc 2))))
          (range 2 limit)))

(defn gaps [numbers]
  (frequencies (map - (rest numbers) numbers)))

(defn index-by-digit-sum [numbers]
  (reduce (fn [index n] (update index (transduce (map #(- (int %) 48)) + (str n)) (fnil conj []) n))
          {}
          numbers))

(measure
 (fn []
   (let [primes (primes-below 3000)]
     (hash [(gaps primes) (index-by-digit-sum primes)]))))
