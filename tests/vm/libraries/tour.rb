%w[digest erb json set time yaml].each { require _1 }

class Ghost
  def method_missing(name, *) = "no #{name}"
end

def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)

p fib(24), 2**200, Ghost.new.walk, 'a1b22'.scan(/\d+/).to_set
puts({ a: [1, 2.5, nil] }.to_json, { 'a' => [1, 2] }.to_yaml, Digest::SHA256.hexdigest('x'))
puts ERB.new('<%= Time.at(0).utc.iso8601 %>').result

fiber = Fiber.new { Fiber.yield 1; 2 }
p fiber.resume, fiber.resume, Array.new(4) { |i| Thread.new { i * i } }.map(&:value)
p java.util.ArrayList.new([1, 2]).stream.map { _1 + 1 }.to_array.to_a

File.write('note.txt', 'written')
p File.read('note.txt')
