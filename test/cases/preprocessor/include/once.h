#pragma once
read_once
