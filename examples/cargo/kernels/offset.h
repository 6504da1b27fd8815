constexpr float offset = 3.0f;
