;; Records, protocols, multimethods and nested updates.
(load-file (System/getProperty "timing"))

(defprotocol Priced (price [item]))
(defrecord Goods [cents quantity] Priced (price [_] (* cents quantity)))
(defrecord Service [rate hours] Priced (price [_] (+ 500 (* rate hours))))

(defmulti post (fn [_ event] (:kind event)))
(defmethod post :sale [ledger {:keys [account items]}]
  (update-in ledger [account :balance] (fnil + 0) (reduce + (map price items))))
(defmethod post :note [ledger {:keys [account tag]}]
  (update-in ledger [account :tags] (fnil conj #{}) tag))

(defn event [n]
  (if (zero? (mod n 4))
    {:kind :note :account (mod n 97) :tag (mod n 13)}
    {:kind :sale :account (mod n 97) :items [(->Goods n 2) (->Service 40 (mod n 7))]}))

(measure
 (fn []
   (->> (range 3000) (map event) (reduce post {}) (sort-by (comp :balance val)) (take 20) vec hash)))
