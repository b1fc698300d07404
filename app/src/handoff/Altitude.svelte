<!-- The height of the ground under the pointer. -->
