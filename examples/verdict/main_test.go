package main

func Example() {
	main()
	// Output:
	// ExampleBot is disallowed by line 2 (Disallow: /go/) in the * group
	// Googlebot is allowed by line 5 (Allow: /) in the Googlebot group; the * group and its line 2 (Disallow: /go/) are not consulted
}
