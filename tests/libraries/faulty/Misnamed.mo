model Other
end Other;
